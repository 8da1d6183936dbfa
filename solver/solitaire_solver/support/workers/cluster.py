"""Workers behind a Dask scheduler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager, suppress
from importlib import import_module
from time import monotonic
from typing import Any, TypeVar

from ..errors import InputError, require_extra
from .same_version import for_this_version, refuse_other_versions

Value = TypeVar("Value")

CONNECT_SECONDS = 4
SILENT_SECONDS = 60  # a scheduler that is silent for this long counts as gone, even if it is connected
COUNT_SECONDS = 2
VERSION_SECONDS = 10
_log = logging.getLogger(__name__)


async def _awaited(task: Awaitable[Value]) -> Value:
    return await task


class Cluster:
    tries = 1  # the scheduler tries again by itself

    def __init__(self, address: str) -> None:
        require_extra("distributed", "cluster", "a scheduler")

        self.distributed = import_module("distributed")
        for name in ("distributed", "distributed.client", "tornado.application"):  # they log what is reported below
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self.address = address
        try:
            self.client: Any = self.distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self.threads: int | None = None
        self.paused: set[str] = set()
        self.counted = float("-inf")

    def count(self) -> int:
        self.check()
        return 2 * (self.threads or 1)  # twice over, to hide the network's delay

    def submit(self, function: Callable[..., Value], /, *arguments: Any) -> Future[Value]:
        with self._asking():
            task = self.client.submit(*for_this_version(function, arguments), pure=False)
        # The future of Dask's own executor never ends if its result is lost with a worker, and then fails.
        return asyncio.run_coroutine_threadsafe(_awaited(task), self.client.loop.asyncio_loop)

    def result(self, finished: Future[Value]) -> Value:
        try:
            return finished.result()
        except self.distributed.KilledWorker as error:
            raise BrokenExecutor from error
        except CancelledError:  # as every task is when the scheduler is shut down, or started afresh
            raise self._lost() from None
        except Exception:
            self._refuse_other_versions()
            raise

    def check(self) -> None:
        if self.client.status != "running":
            raise self._lost()
        if monotonic() < self.counted + COUNT_SECONDS:
            return
        if self.threads is None:
            self._refuse_other_versions()
        with self._asking():
            about = self.client.sync(self.client.scheduler.identity, n_workers=-1, callback_timeout=SILENT_SECONDS)
        threads = sum(worker["nthreads"] for worker in about["workers"].values())
        if not threads and self.threads != 0:
            _log.warning("The scheduler has no workers now; waiting for `dask worker %s`.", self.address)
        for address, worker in about["workers"].items():
            if worker["status"] == "paused" and address not in self.paused:
                self.paused.add(address)
                _log.warning("Dask has paused the worker %s; restart it with a higher --memory-limit.", address)
        self.threads, self.counted = threads, monotonic()

    def _refuse_other_versions(self) -> None:
        """Refuses workers of another version. It may time out on a silent one, as each task checks that too."""
        with self._asking(), suppress(TimeoutError):
            refuse_other_versions(self.client, VERSION_SECONDS)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError) or self.client.status != "running":
                raise self._lost() from None
            raise

    def _lost(self) -> InputError:
        return InputError(f"the scheduler at {self.address} has gone; run the same command again to resume")

    def close(self) -> None:
        with suppress(TimeoutError):
            self.client.close(timeout=CONNECT_SECONDS)
