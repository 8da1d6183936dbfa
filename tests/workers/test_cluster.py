"""A real scheduler and real workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing, suppress
from threading import Thread

import psutil
import pytest

from solitaire_solver.support.workers import cluster as cluster_module
from solitaire_solver.support.workers.in_order import KILLED
from solitaire_solver.version import VERSION
from tests.support.helpers import cli, process, until
from tests.support.systems import WINDOWS, interpreter, kill
from tests.workers.test_faults import assert_goes_on, has_rows, timeless

ENDLESS = "batch 1..1000000000 --draw 1"

IMPATIENT = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
if WINDOWS:  # Wine may keep a dead process's sockets open, and Dask would wait five minutes for a sign of life
    IMPATIENT["DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL"] = "20s"

# What a worker runs as it starts.
DIES_OF_SEED_7 = """
import os
from solitaire_solver.studies.batch.tasks import SolveTask
def many(task, jobs, solve=SolveTask.many):
    return os._exit(1) if any(job[0] == 7 for job in jobs) else solve(task, jobs)
SolveTask.many = many
from solitaire_solver.studies.tournament.games import Tournament
Tournament.__call__ = lambda it, game, play=Tournament.__call__: os._exit(1) if game.job[0] == 7 else play(it, game)
"""
IS_NEWER = "import solitaire_solver.version\nsolitaire_solver.version.VERSION = '99.0'"
LACKS_THE_PACKAGE = "import sys\nsys.modules['solitaire_solver'] = None"


def free_address():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{listener.getsockname()[1]}"


class LocalCluster:
    def __init__(self, folder):
        self.folder, self.address, self.started, self.workers = folder, free_address(), [], []
        self.option = f"--scheduler {self.address}"
        self.scheduler = self.start("scheduler", f"scheduler --port {self.address.split(':')[1]}")

    def start(self, name, command):
        local = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
        with (self.folder / f"{name}.log").open("w") as log:
            arguments = [sys.executable, "-m", "dask", *command.split(), *local.split()]
            settings = IMPATIENT | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}  # no lock of an earlier cluster's
            self.started.append(subprocess.Popen(arguments, cwd=self.folder, env=settings, stdout=log, stderr=log))
        return self.started[-1]

    def add(self, options="--no-nanny", **preloads):
        """Workers by name. A nanny starts its worker again when that dies."""
        for name, code in preloads.items():
            (self.folder / f"{name}.py").write_text(code)
            command = f"worker {self.address} --name {name} --nthreads 1 {options} --preload {name}.py"
            self.workers.append(self.start(name, command))
        until(lambda: all(b"Registered to" in (self.folder / f"{name}.log").read_bytes() for name in preloads), 150)

    def stop(self):
        for one in self.started:
            with suppress(psutil.NoSuchProcess):
                for member in (parent := psutil.Process(one.pid), *parent.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
            one.wait()


@pytest.fixture
def cluster(tmp_path_factory):
    started = LocalCluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.stop()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rows.jsonl"


def assert_ends_with_an_error(batch, words, path):
    errors = batch.communicate(timeout=cluster_module.SILENT_SECONDS + 90)[1]
    assert (batch.returncode, words in errors.splitlines()[-1], "Traceback" in errors) == (2, True, False), errors
    assert_goes_on(path)


def test_a_killed_worker_changes_nothing(cluster, path):
    cluster.add(first="", second="")
    batch = process("batch 1..4000 --draw 1", cluster.option, "-o", path)
    until(has_rows(path))
    kill(cluster.workers[0])
    assert batch.poll() is None
    assert batch.wait(120) == 0, batch.stderr.read()
    cli("batch 1..4000 --draw 1 --jobs 1 -o", local := path.with_stem("local"))
    assert timeless(path) == timeless(local)
    cli("batch 1..4000 --draw 1", cluster.option, "--tally", tally := path.with_name("run.json"))
    there, here = (json.loads(cli("stats --json", file).stdout) for file in (tally, local))
    assert (there["wins"], there["length"]) == (here["wins"], here["length"])
    assert (
        "1 confirmed" in cli("batch 7..8 --passes 3 --recheck", cluster.option, "-o", path.with_suffix(".csv")).stderr
    )
    for command in ("generate --count 5", "strategy 1..5 --player tips --json"):
        there, here = cli(command, cluster.option).stdout, cli(command, "--jobs 1").stdout
        assert there.partition('"seconds"')[0] == here.partition('"seconds"')[0] != ""


def test_a_deal_that_kills_its_workers_is_unknown_and_can_be_retried(cluster, path):
    cluster.add("--nanny", frail=DIES_OF_SEED_7)
    batch = cli("batch 1..40", cluster.option, "-o", path)
    assert (batch.exit_code, f"pysolfc 7 is unknown, as {KILLED}" in batch.stderr) == (0, True), batch.stderr
    cli("batch 1..40 --jobs 1 -o", local := path.with_stem("local"))
    expected = timeless(local)
    differing = [row for row in timeless(path) if row not in expected]
    assert [(row["seed"], row["verdict"], row["reason"]) for row in differing] == [("7", "unknown", KILLED)]
    assert "39 done before" in cli("batch 1..40 --jobs 1 --retry-unknown -o", path).stderr
    assert timeless(path) == expected


@pytest.mark.slow
def test_a_game_that_kills_its_workers_is_lost_and_the_rest_are_played(cluster):
    cluster.add("--nanny", frail=DIES_OF_SEED_7)
    played = cli("strategy 1..30 --player quick --json", cluster.option)
    assert (played.exit_code, f"quick loses pysolfc 7, as {KILLED}" in played.stderr) == (0, True)
    row, local = json.loads(played.stdout), json.loads(cli("strategy 1..30 --player quick --json --jobs 1").stdout)
    assert (row["games"], row["abandoned"], row["wins"], local["abandoned"]) == (30, 1, local["wins"], 0)  # 7 is lost


def test_an_own_player_travels_to_the_workers_as_it_is_now(cluster, tmp_path, monkeypatch):
    """The worker cannot see the folder, and holds the first version when the second comes."""
    blind = "from importlib.machinery import FileFinder as F\nF.find_spec = lambda it, *more, find=F.find_spec: "
    blind += f"None if {tmp_path.name!r} in it.path else find(it, *more)"
    cluster.add(blind=blind)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots").mkdir()
    (tmp_path / "mine.py").write_text("def choose(*given):\n from bots import helper\n return helper.choose(*given)")
    for body, kind in (("1 / 0", "raised"), ("'nonsense'", "illegal")):
        (tmp_path / "bots" / "helper.py").write_text(f"def choose(view, moves): return {body}")
        played = cli("strategy 1..6 --player mine:choose --json", cluster.option)
        assert json.loads(played.stdout)["faults_by_kind"][kind] == 6, played.stderr
    (tmp_path / "mine.py").write_text(f"import os\nassert os.getppid() == {os.getpid()}\nchoose = print")
    refused = cli("strategy 1..6 --player mine:choose", cluster.option)
    assert (refused.exit_code, "cannot load mine:choose: AssertionError" in refused.stderr) == (2, True)


@pytest.mark.slow
def test_workers_of_another_version_are_refused_by_name(cluster, path):
    cluster.add(same="")
    batch = process(ENDLESS, cluster.option, "-o", path)
    until(has_rows(path))
    cluster.add(latecomer=IS_NEWER)
    assert_ends_with_an_error(batch, "the worker latecomer (tcp://127.0.0.1:", path)

    cluster.add(bare=LACKS_THE_PACKAGE)
    refused = cli("batch 1..5", cluster.option)
    assert (refused.exit_code, refused.stdout, "worker same" in refused.stderr) == (2, "", False)
    for words in ("runs version 99.0", "worker bare", "none that it can load", f"install solitaire-solve {VERSION}"):
        assert words in refused.stderr


# On Windows the two are the same.
@pytest.mark.parametrize("end", ["kill", pytest.param("terminate", marks=pytest.mark.slow)][: 1 if WINDOWS else 2])
@pytest.mark.slow
def test_a_scheduler_that_goes_leaves_a_file_that_resumes(cluster, path, end):
    cluster.add(only="")
    batch = process(ENDLESS, cluster.option, "-o", path)
    until(has_rows(path))
    getattr(interpreter(cluster.scheduler), end)()
    assert_ends_with_an_error(batch, f"the scheduler at {cluster.address} has gone", path)


@pytest.mark.slow
def test_a_scheduler_that_falls_silent(cluster, path, monkeypatch):
    """As when its machine is switched off, which closes no connection."""

    def freeze():
        until(has_rows(path))
        monkeypatch.setattr(cluster_module, "SILENT_SECONDS", 1)
        interpreter(cluster.scheduler).suspend()

    cluster.add(only="")
    Thread(target=freeze).start()
    batch = cli(ENDLESS, cluster.option, "-o", path)
    assert (batch.exit_code, "has gone" in batch.stderr) == (2, True), batch.stderr
    assert_goes_on(path)


@pytest.mark.slow
def test_a_silent_worker_is_not_taken_for_the_scheduler(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "VERSION_SECONDS", 0.5)
    cluster.add(frozen="")
    interpreter(cluster.workers[0]).suspend()
    with closing(cluster_module.Cluster(cluster.address)) as workers:
        assert workers.count() == 2


@pytest.mark.slow
def test_a_worker_that_is_paused_for_memory_is_named(cluster):
    cluster.add("--no-nanny --memory-limit 10MB", starved="")
    until(lambda: b"Pausing worker" in (cluster.folder / "starved.log").read_bytes())
    assert process(ENDLESS, cluster.option).stderr.readline().startswith("Dask has paused the worker tcp://127.0.0.1:")


@pytest.mark.slow
def test_an_unreachable_scheduler():
    batch = process("batch 1..5 --scheduler", free_address())
    errors = batch.communicate(timeout=60)[1]
    assert (batch.returncode, errors.startswith("Error: cannot reach"), errors.count("\n")) == (2, True, 1), errors
