"""The tasks of a sweep."""

import math
from typing import NamedTuple

import numpy as np

from ..execution.archive import narrowed
from ..execution.tasks import Context, TaskResult
from ..kernels.arrays import Floats, Indices
from ..model.labels import components
from ..model.methods import Method
from ..search.annealer import Annealer
from ..search.problem import Problem
from ..search.schedules import LONG_COMBINE, POLISH, QUENCH, QUICK, REHEAT, SKETCH
from .envelope import Envelope, Summarised

PROBE_STEP = 4.0
LEAST_SPAN = 1e-318  # below this, too few floats lie between two zooms
MOST_PROBES = 24  # in each direction
NEAR_SINGLETONS = 0.9  # of the splits that can be made
DUST, LEAST_DUST = 5, 3_000  # nodes: in the mean node's community, and in all


class Recipe(NamedTuple):
    """The schedules of a sweep's searches. A task is told its position in `RECIPES`."""

    probe: Floats
    fresh: Floats | None  # for a run from scratch, which is combined with the result before
    combine: Floats
    share: float  # as in `Annealer.combined`


# Where values lie far apart, each gains most from heat on what two partitions share.
FULL, SPARSE, WARM = range(3)
RECIPES = (
    Recipe(QUICK, POLISH, POLISH, 0),
    Recipe(SKETCH, SKETCH, LONG_COMBINE, 0.7),
    Recipe(QUICK, None, POLISH, 0),
)


def representable(method: Method, zoom: float) -> float:
    """Return the γ or r of a zoom, unless the weights are so extreme that it has no float."""
    if not (method.span > LEAST_SPAN and math.isfinite(zoom * method.span)):
        size, cure = ("large", "divide") if method.span > 1 else ("small", "multiply")
        raise ValueError(
            f"the weights are too {size} to sweep {method.symbol}, which is in their unit and "
            f"would leave the range of floats; {cure} them all by one number"
        )
    return float(method.value(zoom))


def annealer_for(context: Context[Method], *, helped: bool = False) -> Annealer:
    """Return an annealer for any γ or r of a task's method. In few tasks, it should be helped."""
    method, workers = context.subject, context.workers if helped else None
    return Annealer(Problem.of(method, method.value(1.0)), context.seed, context.signal, workers)


def unpacked(result: TaskResult) -> list[Summarised]:
    """Return the partitions that a task of a sweep found."""
    return [
        Summarised(labels.astype(np.uint32), summary)
        for labels, summary in zip(*result, strict=True)
    ]


def _packed(partitions: list[Summarised]) -> TaskResult:
    labels, summaries = zip(*partitions, strict=True)
    return TaskResult(narrowed(np.array(labels)), np.array(summaries))


def summarised(method: Method, problem: Problem, results: list[Indices]) -> list[Summarised]:
    """Finish the distinct results of a search, and sum them up."""
    distinct = {labels.tobytes(): labels for labels in map(problem.finished, results)}
    return [Summarised(labels, method.summary(labels)) for labels in distinct.values()]


def probe(context: Context[Method], recipe: int, step: float) -> TaskResult:
    """Anneal at zoom 1, ``step``, ``step**2`` and so on, until the partition is trivial."""
    method, annealer = context.subject, annealer_for(context, helped=True)
    parts = components(method.scored.links)
    uncut, n_parts = method.internal(parts), int(parts.max()) + 1
    found: list[Summarised] = []
    counts: list[int] = []
    for power in range(MOST_PROBES):
        problem = Problem.of(method, representable(method, step**power))
        start = found[-1].labels if found else None
        found += summarised(method, problem, [annealer.run(problem, RECIPES[recipe].probe, start)])
        counts.append(int(found[-1].labels.max()) + 1 - n_parts)  # Only splits count.
        if step > 1:
            trivial = counts[-1] >= NEAR_SINGLETONS * (method.finest - n_parts)
        else:
            trivial = method.internal(found[-1].labels) == uncut
        # Where weights or masses are negative, the partition may never become trivial.
        settled = len(counts) > 3 and abs(counts[-1] - counts[-4]) <= 0.02 * abs(counts[-1])
        if (trivial and not method.network.signed) or (settled and problem.distant):
            break
    return _packed(found)


def _is_dust(problem: Problem, labels: Indices) -> bool:
    """Whether many linked nodes have communities so small that it is easy to find the best."""
    sizes = np.bincount(labels[np.diff(problem.level.indptr) > 0], minlength=1)
    return bool(sizes.sum() > LEAST_DUST and sizes @ sizes < DUST * sizes.sum())


def chain(
    context: Context[Method],
    bounds: Floats,
    recipe: int,
    restarts: int,
    values: Floats,
    starts: Indices,
) -> TaskResult:
    """Search at each value in turn, by combining the result before with a run from scratch.

    The first value has no result before it, unless ``starts`` has a row.
    """
    annealer, before, found = annealer_for(context), list(starts), []
    _, fresh, combine, share = RECIPES[recipe]
    for value in values:
        problem = Problem.of(context.subject, value)
        labels = before[0] if before else annealer.run(problem, POLISH)
        if before and fresh is not None and not _is_dust(problem, labels):
            other = annealer.run(problem, fresh)
            labels = annealer.combined(problem, combine, labels, other, share)
        before = [annealer.run(problem, REHEAT, labels)]
        found += summarised(
            context.subject, problem, [*before, *annealer.restarts(problem, restarts)]
        )
    return winners(context, bounds, found)


def ties(
    context: Context[Method],
    bounds: Floats,
    recipe: int,
    restarts: int,
    reheat: bool,
    values: Floats,
    pairs: Indices,
) -> TaskResult:
    """Search at each value by combining the two partitions that tie there."""
    annealer, found = annealer_for(context), []
    *_, combine, share = RECIPES[recipe]
    for value, (mother, father) in zip(values, pairs, strict=True):
        problem = Problem.of(context.subject, value)
        labels = annealer.combined(problem, combine, mother, father, share)
        finish = REHEAT if reheat and not _is_dust(problem, labels) else QUENCH
        runs = [annealer.run(problem, finish, labels), *annealer.restarts(problem, restarts)]
        found += summarised(context.subject, problem, runs)
    return winners(context, bounds, found)


def winners(context: Context[Method], bounds: Floats, found: list[Summarised]) -> TaskResult:
    """Return only the partitions that are the best somewhere within the bounds."""
    envelope = Envelope(context.subject, *bounds)
    envelope.add(found)
    return _packed(envelope.pieces)
