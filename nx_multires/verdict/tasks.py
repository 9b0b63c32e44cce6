"""The tasks that put a partition to the test."""

import numpy as np

from ..execution.tasks import Context, TaskResult
from ..kernels.arrays import Indices
from ..model.labels import adjusted_rand
from ..model.layered_potts import MultislicePotts
from ..model.methods import Method
from ..search.division import divided
from ..search.driver import schedule_for
from ..search.problem import Problem
from ..search.schedules import EFFORTS
from ..sweeps.tasks import annealer_for
from .boundaries import Boundaries
from .evidence import Evidence, is_random, split_evidence
from .grouping import Grouping
from .slices import sliced_evidence

CONCERNED = 0.75
NO_LABELS = np.empty(0, np.uint8)


def weigh_split(
    context: Context[Method], labels: Indices, parents: Indices, persistence: float
) -> TaskResult:
    """Return the `Evidence` for a partition within its parents.

    The persistence is 0 if unknown. It counts only if the split concerns most of the pairs that
    the partition joins, which are what the adjusted Rand index sees.
    """
    method = context.subject

    def weigh(boundaries: Boundaries) -> Evidence:
        pairs = np.square(boundaries.size)
        telling = persistence and pairs[boundaries.concerned].sum() >= CONCERNED * pairs.sum()
        return split_evidence(boundaries, persistence if telling else None)

    if isinstance(method, MultislicePotts):
        evidence = sliced_evidence(method, labels, parents, weigh, context.signal)
    else:
        evidence = weigh(
            Boundaries(method.network, labels, parents, context.signal, context.workers)
        )
    return TaskResult(NO_LABELS, np.array(evidence))


def weigh_grouping(
    context: Context[Method], labels: Indices, finer: Indices, parents: Indices
) -> TaskResult:
    """Return what `Grouping` says of a level: its p-value, heavier joins and joined share."""
    network = context.subject.network
    grouping, numbers = Grouping(network, labels, finer, parents), [1.0, 0.0, 0.0]
    if grouping.joins_many() and is_random(Boundaries(network, finer, labels, context.signal)):
        numbers = [0.0, 1.0, 1.0]  # It joins only the shards of a random part, which are no level.
    elif grouping.is_clear():
        numbers = [grouping.p_value(), grouping.joins_are_heavier(), grouping.joined_share()]
    return TaskResult(NO_LABELS, np.array(numbers, float))


def agreements(context: Context[Method], value: float, labels: Indices, runs: int) -> TaskResult:
    """Return how well a partition agrees with independent runs on the default schedule."""
    annealer, problem = annealer_for(context, helped=True), Problem.of(context.subject, value)
    schedule = schedule_for(problem, EFFORTS["default"])
    others = (
        problem.finished(divided(annealer, problem, annealer.run(problem, schedule)))
        for _ in range(runs)
    )
    return TaskResult(NO_LABELS, np.array([adjusted_rand(labels, other) for other in others]))
