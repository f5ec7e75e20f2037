"""Spreading games over the cores. Results come back in order, so the number of workers changes nothing."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Self, TypeVar

from deckcheck.model import refuse
from deckcheck.simulation.runs import Pairing, Totals, total

T = TypeVar("T")
Task = tuple[Pairing, range]

_WORTH_WORKERS = 1.0  # seconds; starting them costs about a third of that
_MOST_WORKERS = 60  # Windows cannot wait on more


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batches(pairing: Pairing, start: int, stop: int) -> Iterator[Task]:
    return ((pairing, range(at, min(stop, at + pairing.batch))) for at in range(start, stop, pairing.batch))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(100_000, 50, 50)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def _deaf() -> Iterator[None]:
    """A process started meanwhile does not get Ctrl-C, which would make it print a traceback as it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Workers:
    """With `jobs` as None, all cores are used as soon as the work proves long enough to pay for them."""

    def __init__(self, jobs: int | None = None, step: Callable[[int], object] = lambda games: None) -> None:
        self._jobs = min(jobs or cores(), _MOST_WORKERS)
        self._start_at = time.monotonic() + (0 if jobs else _WORTH_WORKERS)
        self._step = step
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self._pool:
            for child in multiprocessing.active_children() if error else ():
                child.terminate()
            self._pool.shutdown(cancel_futures=True)

    def map(self, function: Callable[[Pairing, range], T], tasks: Iterable[Task]) -> Iterator[T]:
        waiting: deque[tuple[Future[T], int]] = deque()

        def oldest() -> T:
            future, games = waiting.popleft()
            result = future.result()
            self._step(games)
            return result

        try:
            for pairing, indexes in tasks:
                if self._jobs == 1 or time.monotonic() < self._start_at:
                    yield function(pairing, indexes)
                    self._step(len(indexes))
                    continue
                # Spawn on every system, so that what works here works on Windows.
                context = multiprocessing.get_context("spawn")
                self._pool = self._pool or ProcessPoolExecutor(self._jobs, context, _start_worker)
                with _deaf():
                    waiting.append((self._pool.submit(function, pairing, indexes), len(indexes)))
                if len(waiting) > 4 * self._jobs:  # a short queue keeps memory flat
                    yield oldest()
            while waiting:
                yield oldest()
        except BrokenProcessPool:
            raise refuse("sim.worker-died") from None

    def total(self, pairing: Pairing, games: int) -> Totals:
        totals = Totals()
        for part in self.map(total, batches(pairing, 0, games)):
            totals.add(part)
        return totals
