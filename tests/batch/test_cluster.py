import socket
import subprocess
import sys

import pytest

from tests.batch.test_faults import has_rows, timeless, until
from tests.helpers import cli, process


def free_address():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers, on loopback."""
    address = free_address()
    local = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    commands = [
        f"scheduler --port {address.split(':')[1]} {local}",
        *[f"worker {address} --nthreads 1 --no-nanny {local}"] * 2,
    ]
    started = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *command.split()], cwd=tmp_path, stderr=subprocess.PIPE, text=True
        )
        for command in commands
    ]
    try:
        for worker in started[1:]:
            assert any("Registered to" in line for line in worker.stderr)
        yield address, started
    finally:
        for one in started:
            one.kill()
            one.communicate()


def test_a_killed_worker_changes_nothing_and_a_lost_scheduler_is_reported(cluster, tmp_path):
    address, (scheduler, worker, _) = cluster
    local, remote, endless = (tmp_path / f"{name}.jsonl" for name in ("local", "remote", "endless"))
    batch = process(f"batch 1..4000 --draw 1 --scheduler {address} -o", remote)
    until(has_rows(remote))
    worker.kill()
    assert batch.poll() is None
    assert batch.wait(120) == 0, batch.stderr.read()
    cli("batch 1..4000 --draw 1 --jobs 1 -o", local)
    assert timeless(remote) == timeless(local)
    rechecked = cli("batch 7..8 --passes 3 --recheck --scheduler", address, "-o", tmp_path / "rechecked.csv")
    assert "1 confirmed" in rechecked.stderr
    for command in ("generate --count 5", "strategy 1..5 --player tips --json"):
        there, here = cli(command, "--scheduler", address).stdout, cli(command, "--jobs 1").stdout
        assert there.partition('"seconds"')[0] == here.partition('"seconds"')[0] != ""

    batch = process(f"batch 1..1000000000 --draw 1 --scheduler {address} -o", endless)
    until(has_rows(endless))
    scheduler.kill()
    errors = batch.communicate(timeout=60)[1]
    assert (batch.returncode, "has gone" in errors, "Traceback" in errors) == (2, True, False), errors


def test_an_unreachable_scheduler():
    batch = process("batch 1..5 --scheduler", free_address())
    errors = batch.communicate(timeout=60)[1]
    assert (batch.returncode, errors.startswith("Error: cannot reach"), errors.count("\n")) == (2, True, 1), errors
