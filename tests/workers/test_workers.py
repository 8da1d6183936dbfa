"""The pool on this machine, whose workers really die."""

import os
import time
from contextlib import closing
from functools import partial
from multiprocessing.connection import Connection

import pytest

from solitaire_solver import SolverError
from solitaire_solver.support.workers import pace
from solitaire_solver.support.workers import reorder_buffer as waiting_room
from solitaire_solver.support.workers.in_order import in_order
from solitaire_solver.support.workers.pool import Pool
from tests.support.helpers import process, until
from tests.support.systems import not_on_windows


def wait_for_the_last(folder, item):
    """Item 0 cannot finish until item 20,000 has."""
    if item == 20_000:
        (folder / "reached").touch()
    until(lambda: item or (folder / "reached").exists())
    return item


def test_one_slow_item_idles_no_other_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(pace, "LARGEST_CHUNK", 256)
    assert pace.LARGEST_CHUNK * waiting_room.CHUNKS_IN_MEMORY < 20_000  # so some wait on disk
    with closing(in_order(partial(wait_for_the_last, tmp_path), range(30_000), 2)) as results:
        assert list(results) == list(range(30_000))


def die_of_70(item):
    return os._exit(1) if item == 70 else item


class DiesOnArrival:
    def __reduce__(self):
        return os._exit, (1,)


def test_only_the_item_that_kills_workers_is_abandoned(monkeypatch):
    monkeypatch.setattr(Pool, "tries", 1)
    found = list(in_order(die_of_70, range(200), 2, abandon=str))
    assert found == [*range(70), "70", *range(71, 200)]
    with pytest.raises(SolverError, match="the work on 70 cannot be done"):
        list(in_order(die_of_70, [70], 2))


def test_workers_that_die_of_anything_abandon_nothing(monkeypatch):
    monkeypatch.setattr(Pool, "tries", 1)
    with pytest.raises(SolverError, match="even with nothing to do"):
        next(in_order(DiesOnArrival(), range(200), 2, abandon=str))


def spoil_one_answer(mark, item):
    if item == 3 and not mark.exists():
        mark.touch()
        Connection.send_bytes = die_in_the_middle
    return item


def die_in_the_middle(pipe, answer):
    os.write(pipe.fileno(), len(answer).to_bytes(4, "big") + answer[:5])
    os._exit(1)


@not_on_windows("pipe that can hold half a message")
def test_a_worker_that_dies_while_it_answers(tmp_path):
    assert list(in_order(partial(spoil_one_answer, tmp_path / "died"), range(50), 2)) == list(range(50))
    assert (tmp_path / "died").exists()


def test_an_error_in_a_worker_is_no_death():
    with pytest.raises(FileNotFoundError):
        next(in_order(os.stat, ["no such file"], 2, abandon=str))


def wait_for_64(folder):
    (folder / str(os.getpid())).touch()
    while len(list(folder.iterdir())) < 64:
        time.sleep(0.1)
    return os.getpid()


def test_more_workers_than_a_pool_of_pythons_takes_on_windows(tmp_path):
    with closing(Pool(64)) as pool:
        futures = [pool.submit(wait_for_64, tmp_path) for _ in range(64)]
        assert len({future.result(300) for future in futures}) == 64


@not_on_windows("limit on open files")
def test_more_workers_than_the_soft_limit_on_open_files_allows():
    import resource

    limits = 32, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    batch = process("batch 1..5 --jobs 16", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits))
    assert (batch.communicate()[0].count("\n"), batch.returncode) == (5, 0)
