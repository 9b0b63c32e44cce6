"""Threads that stop at a deadline or on Ctrl-C, and never outlive the call."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from typing import Any, Self, TypeVar

import numpy as np

from .. import checks
from ..kernels.arrays import ABORT, FINISH, RUN

Item = TypeVar("Item")
Result = TypeVar("Result")

POLL_SECONDS = 0.1
INLINE_COST = 500_000  # up to this cycle cost, a kernel returns in time for Ctrl-C
PARALLEL_COST = 4_000  # below this one, threads spend their time waiting for the GIL


def thread_count(n_jobs: int | None, cost: int) -> int:
    """Return the number of threads for tasks whose cycles have this cost."""
    if n_jobs is not None and n_jobs != -1:
        return checks.count("n_jobs", n_jobs)
    if cost < PARALLEL_COST:
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Runs tasks beside the caller's thread, which stays free to notice Ctrl-C.

    Tasks pass `signal` to the kernels, which poll it.
    """

    def __init__(self, n_jobs: int | None, cost: int, deadline: float | None = None) -> None:
        self.signal = np.array([RUN], np.uint8)
        self.threads = thread_count(n_jobs, cost)
        self.deadline = deadline
        self._brief = cost <= INLINE_COST and deadline is None
        self._pool: ThreadPoolExecutor | None = None  # A small call needs none.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.signal[0] = ABORT
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    @property
    def out_of_time(self) -> bool:
        """Whether the deadline has passed."""
        return self.deadline is not None and time.monotonic() >= self.deadline

    def inline(self, tasks: int) -> bool:
        """Whether this many tasks are best run in the caller's thread."""
        return self._brief and min(tasks, self.threads) <= 1

    def submit(self, task: Callable[..., Result], *args: Any) -> Future[Result]:
        """Start a task on a thread."""
        if self._pool is None:
            self._pool = ThreadPoolExecutor(self.threads, thread_name_prefix="nx-multires")
        return self._pool.submit(task, *args)

    def finished(self, futures: Iterable[Future[Result]]) -> set[Future[Result]]:
        """Wait until some of the futures are done, and return those."""
        while True:
            timeout = POLL_SECONDS
            if self.out_of_time:
                self.signal[0] = FINISH
            elif self.deadline is not None:
                timeout = min(timeout, self.deadline - time.monotonic())
            if done := wait(futures, timeout, FIRST_COMPLETED).done:
                return done

    def map(self, task: Callable[[Any], Result], items: Iterable[Any]) -> list[Result]:
        """Return the task's result for each item, in order."""
        items = list(items)
        if self.inline(len(items)):
            return [task(item) for item in items]
        futures = [self.submit(task, item) for item in items]
        return [self.finished([future]).pop().result() for future in futures]

    @contextmanager
    def offered(self, work: Callable[[], None], helpers: int) -> Iterator[list[Future[None]]]:
        """From within a task, offer some work to threads that fall idle while the block runs."""
        offers = [work]

        def accept() -> None:
            for offer in offers.copy():
                offer()

        try:
            yield [self.submit(accept) for _ in range(helpers)]
        finally:
            offers.clear()  # What still waits in the queue must not keep the work's memory alive.

    def share(self, work: Callable[[Iterator[Item]], None], items: Sequence[Item]) -> None:
        """From within a task, work through items with any threads that fall idle meanwhile."""
        left, helpers = iter(items), 0 if self._brief else min(self.threads, len(items)) - 1
        with self.offered(partial(work, left), helpers) as futures:
            work(left)
        for future in futures:
            if not future.cancel():
                future.result()
