"""Tasks on a user's executor, with the graph sent once to each worker.

A task names its graph by a token. Dask installs the graph on every worker, present or
future, through a plugin. Any other executor's worker answers an unknown token with its
own name, and is sent the graph with the next task.
"""

import os
import secrets
import socket
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from typing import Any

import numpy as np

from ..core.kernels.records import RUN, Flags
from ..core.methods import Method
from ..core.workers import Workers
from .tasks import Harvest, Task

Cargo = tuple[dict[str, Method], Flags]

# What this process holds for the calls that are running, and the last cargo that came with a task.
INSTALLED: dict[str, Cargo] = {}
_DELIVERED: dict[str, Cargo] = {}


def unpacked(methods: dict[str, Method]) -> Cargo:
    """Return methods with a signal that lets their tasks run to the end."""
    return methods, np.full(1, RUN, np.uint8)


def run_remotely(token: str, task: Task, methods: dict[str, Method] | None) -> Harvest | str:
    """Run a task, or return this worker's name if it lacks the graph."""
    cargo = INSTALLED.get(token) or _DELIVERED.get(token)
    if cargo is None and methods is not None:
        _DELIVERED.clear()
        cargo = _DELIVERED[token] = unpacked(methods)
    return f"{socket.gethostname()}:{os.getpid()}" if cargo is None else task.run(*cargo)


class Remote:
    """One call's use of an executor. ``cleanup`` undoes what it sets up."""

    def __init__(
        self, executor: Any, methods: dict[str, Method], workers: Workers, cleanup: ExitStack
    ) -> None:
        self._methods, self._workers = methods, workers
        self._token = f"nx-multires-{secrets.token_hex(8)}"
        client = getattr(executor, "_client", executor)
        if hasattr(client, "unregister_worker_plugin"):
            from .dask_plugin import GraphPlugin

            executor = client.get_executor() if executor is client else executor
            client.register_plugin(GraphPlugin(self._token, methods), name=self._token)
            cleanup.callback(client.unregister_worker_plugin, self._token)
        elif not hasattr(executor, "submit"):
            raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
        self._executor = executor
        self._running: dict[Future[Any], tuple[int, str | None]] = {}
        INSTALLED[self._token] = methods, workers.signal  # for an executor of threads
        cleanup.callback(INSTALLED.pop, self._token, None)
        cleanup.callback(self._cancel)

    def _cancel(self) -> None:
        for future in self._running:
            future.cancel()

    def results(self, tasks: dict[int, Task]) -> Iterator[tuple[int, Harvest]]:
        """Yield each task's number and result as it finishes."""
        running, waiting = self._running, list(tasks)

        def submit(number: int, supplied: str | None) -> None:
            methods = self._methods if supplied else None
            future = self._executor.submit(run_remotely, self._token, tasks[number], methods)
            running[future] = number, supplied

        release = True
        while waiting or running:
            while waiting and (release or not running):
                submit(waiting.pop(0), None)
            release = False
            for future in self._workers.finished(running):
                (number, supplied), result = running.pop(future), future.result()
                if not isinstance(result, str):
                    release |= supplied is not None
                    yield number, result
                elif any(worker == result for _, worker in running.values()):
                    waiting.append(number)  # The graph is already on its way there.
                else:
                    submit(number, result)
