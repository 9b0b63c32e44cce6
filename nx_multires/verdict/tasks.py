"""The tasks that put a candidate scale to the test."""

import numpy as np

from ..execution.archive import narrowed
from ..execution.seeds import derive
from ..execution.tasks import Context, TaskResult
from ..kernels.arrays import Indices
from ..model.methods import Method
from ..search.schedules import QUICK, SLOW
from ..sweeps.tasks import annealer_for, problem_at
from .rewiring import Rewirer


def repeats(context: Context[Method], value: float, runs: int) -> TaskResult:
    """Return the partitions of independent runs from scratch, on the default schedule."""
    annealer, problem = annealer_for(context), problem_at(context.subject, value)
    labels = [problem.finished(annealer.run(problem, SLOW)) for _ in range(runs)]
    return TaskResult(narrowed(np.array(labels)), np.empty(0))


def real_quality(context: Context[Method], value: float) -> TaskResult:
    """Return the quality that one short search reaches."""
    labels = annealer_for(context).run(problem_at(context.subject, value), QUICK)
    quality = context.subject.quality(context.subject.summary(labels), value)
    return TaskResult(np.empty(0, np.uint8), np.array([quality]))


def null_qualities(
    context: Context[Method], value: float, graphs: int, coarser: Indices, finer: Indices
) -> TaskResult:
    """Return the quality that the very same search reaches on each of some null graphs."""
    rewirer, qualities = Rewirer(context.subject.network, coarser, finer), []
    for number in range(graphs):
        null = context.subject.on(
            rewirer.draw(derive(context.seed, "rewiring", number), context.signal)
        )
        qualities.append(
            real_quality(Context(null, derive(context.seed, number), context.signal), value).numbers
        )
    return TaskResult(np.empty(0, np.uint8), np.concatenate(qualities))
