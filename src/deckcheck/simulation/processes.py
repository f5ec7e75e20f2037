"""Worker processes. A browser has none, so this is imported only once they are wanted."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from deckcheck.model import refuse
from deckcheck.simulation.runs import Pairing

T = TypeVar("T")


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


class Processes:
    def __init__(self, count: int) -> None:
        self._count = count
        # Spawn on every system, so that what works here works on Windows.
        self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    def map(
        self, function: Callable[[Pairing, range], T], tasks: Iterable[tuple[Pairing, range]]
    ) -> Iterator[tuple[T, int]]:
        """Each task's result and number of games, in order."""
        waiting: deque[tuple[Future[T], int]] = deque()

        def oldest() -> tuple[T, int]:
            future, games = waiting.popleft()
            return future.result(), games

        try:
            for pairing, indexes in tasks:
                with _deaf():
                    waiting.append((self._pool.submit(function, pairing, indexes), len(indexes)))
                if len(waiting) > 4 * self._count:  # a short queue keeps memory flat
                    yield oldest()
            while waiting:
                yield oldest()
        except BrokenProcessPool:
            raise refuse("sim.worker-died") from None

    def stop(self, *, at_once: bool) -> None:
        # Only this pool's own: the program that called the library may have other children.
        for child in list(self._pool._processes.values()) if at_once else ():
            child.terminate()
        self._pool.shutdown(cancel_futures=True)
