"""Tasks on a user's executor, with the payload sent once to each worker.

A task names its payload by a token. Dask installs the payload on every worker, present or
future, through a plugin. Any other executor's worker answers an unknown token with its
own name, and is sent the payload with the next task.
"""

import secrets
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from typing import Any

from .payloads import INSTALLED, run_remotely
from .tasks import Payload, Task, TaskResult
from .workers import Workers


class Remote:
    """One call's use of an executor. ``cleanup`` undoes what it sets up."""

    def __init__(
        self, executor: Any, payload: Payload, workers: Workers, cleanup: ExitStack
    ) -> None:
        self._payload, self._workers = payload, workers
        self._token = f"nx-multires-{secrets.token_hex(8)}"
        client = getattr(executor, "_client", executor)
        if hasattr(client, "unregister_worker_plugin"):
            from .dask_plugin import PayloadPlugin

            executor = client.get_executor() if executor is client else executor
            client.register_plugin(PayloadPlugin(self._token, payload), name=self._token)
            cleanup.callback(client.unregister_worker_plugin, self._token)
        elif not hasattr(executor, "submit"):
            raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
        self._executor = executor
        self._running: dict[Future[Any], tuple[int, str | None]] = {}
        INSTALLED[self._token] = payload, workers.signal  # for an executor of threads
        cleanup.callback(INSTALLED.pop, self._token, None)
        cleanup.callback(self._cancel)

    def _cancel(self) -> None:
        for future in self._running:
            future.cancel()

    def results(self, tasks: dict[int, Task]) -> Iterator[tuple[int, TaskResult]]:
        """Yield each task's number and result as it finishes."""
        running, waiting = self._running, list(tasks)

        def submit(number: int, supplied: str | None) -> None:
            payload = self._payload if supplied else None
            future = self._executor.submit(run_remotely, self._token, tasks[number], payload)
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
                    waiting.append(number)  # The payload is already on its way there.
                else:
                    submit(number, result)
