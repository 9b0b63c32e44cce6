"""Runs the tasks of a long call: seeds, threads or an executor, progress and checkpoint."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple, Self

from .archive import PathLike
from .checkpoint import Checkpoint, Description
from .remote import Remote
from .seeds import Seed, derive, root_seed
from .tasks import Payload, Task, TaskResult
from .workers import Workers

QUIET_SECONDS = 1.0  # work that ends sooner shows no bar unless asked


class RunOptions(NamedTuple):
    """Where and how the user wants a long call to run."""

    seed: Seed
    n_jobs: int | None
    executor: Any
    checkpoint: PathLike | None
    progress: bool | None


class Runner:
    """A task's seed comes from its stage and position, so where it runs changes nothing.

    ``cost`` is that of a typical step of a task, as `Workers` counts it. ``describe`` returns
    what a checkpoint must share with the call that resumes it.
    """

    def __init__(
        self, payload: Payload, cost: int, describe: Callable[[], Description], options: RunOptions
    ) -> None:
        self.payload = payload
        seed, n_jobs, executor, checkpoint, progress = options
        self._workers = Workers(n_jobs, cost)
        self._checkpoint = None if checkpoint is None else Checkpoint(checkpoint, describe(), seed)
        self.seed = self._checkpoint.seed if self._checkpoint else root_seed(seed)
        with ExitStack() as cleanup:
            if self._checkpoint:
                cleanup.callback(self._checkpoint.flush)
            cleanup.enter_context(self._workers)
            self._remote = (
                None if executor is None else Remote(executor, payload, self._workers, cleanup)
            )
            self._bar = _progress_bar(progress, cleanup)
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def map(
        self,
        stage: str,
        subject: str,
        function: Callable[..., TaskResult],
        jobs: Iterable[tuple[Any, ...]],
    ) -> list[TaskResult]:
        """Return ``function(context, *job)`` for each job, in order."""
        tasks = {
            number: Task(function, subject, derive(self.seed, stage, number), job)
            for number, job in enumerate(jobs)
        }
        results: dict[int, TaskResult] = {}
        if self._checkpoint:
            keys, stored = [task.key() for task in tasks.values()], self._checkpoint.results
            results = {number: stored[key] for number, key in enumerate(keys) if key in stored}
        pending = {number: task for number, task in tasks.items() if number not in results}
        for number, result in (self._remote.results if self._remote else self._locally)(pending):
            results[number] = result
            if self._checkpoint:
                self._checkpoint.record(keys[number], result)
            if self._bar is not None:
                text = f"{stage}: {len(results) / len(tasks):.0%} of {len(tasks)} tasks"
                self._bar.set_description_str(text, refresh=False)
                self._bar.update()
        return [results[number] for number in tasks]

    def _locally(self, tasks: dict[int, Task]) -> Iterator[tuple[int, TaskResult]]:
        workers, shared = self._workers, (self.payload, self._workers.signal, self._workers)
        if workers.inline(len(tasks)):
            yield from ((number, task.run(*shared)) for number, task in tasks.items())
            return
        running = {workers.submit(task.run, *shared): number for number, task in tasks.items()}
        while running:
            for future in workers.finished(running):
                yield running.pop(future), future.result()


def _progress_bar(progress: bool | None, cleanup: ExitStack) -> Any:
    watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    if not (watched if progress is None else progress):
        return None
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0  # tqdm's monitor is a thread that would outlive the call.

    # What a stage finds decides how many follow, so only a stage has a total.
    text = "[{elapsed}] {desc}"
    return cleanup.enter_context(Bar(bar_format=text, delay=0 if progress else QUIET_SECONDS))
