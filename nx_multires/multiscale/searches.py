"""The tasks of a sweep."""

from ..core.kernels.records import Floats, Indices
from ..core.labels import components, gap_free
from ..core.problem import Problem
from ..core.schedules import POLISH, QUENCH, QUICK, REHEAT
from .envelope import Envelope, Found
from .tasks import Bench, Harvest

PROBE_STEP = 4.0
MOST_PROBES = 24  # in each direction
NEAR_SINGLETONS = 0.9  # communities for each node


def _found(bench: Bench, problem: Problem, results: list[Indices]) -> list[Found]:
    """Finish the distinct results of a search, and sum them up."""
    finish = gap_free if problem.distant else problem.connected
    distinct = {labels.tobytes(): labels for labels in map(finish, results)}
    return [Found(labels, bench.method.summary(labels)) for labels in distinct.values()]


def probe(bench: Bench, step: float) -> Harvest:
    """Anneal at zoom 1, ``step``, ``step**2`` and so on, until the partition is trivial."""
    method, annealer = bench.method, bench.annealer()
    network = method.network
    uncut = method.internal(components(network.links))
    found: list[Found] = []
    counts: list[int] = []
    for power in range(MOST_PROBES):
        problem = bench.problem(method.value(step**power))
        start = found[-1].labels if found else None
        found += _found(bench, problem, [annealer.run(problem, QUICK, start)])
        counts.append(int(found[-1].labels.max()) + 1)
        if step > 1:
            trivial = counts[-1] >= NEAR_SINGLETONS * network.n
        else:
            trivial = method.internal(found[-1].labels) == uncut
        # Where weights or masses are negative, the partition may never become trivial.
        settled = len(counts) > 3 and abs(counts[-1] - counts[-4]) <= 0.02 * counts[-1]
        if (trivial and not network.signed) or (settled and problem.distant):
            break
    return Harvest.of(found)


def chain(bench: Bench, bounds: Floats, restarts: int, values: Floats, starts: Indices) -> Harvest:
    """Search at each value in turn, by crossing the result before with a run from scratch.

    The first value has no result before it, unless ``starts`` has a row.
    """
    annealer, before, found = bench.annealer(), list(starts), []
    for value in values:
        problem = bench.problem(value)
        labels = annealer.run(problem, POLISH)
        if before:
            labels = annealer.crossed(problem, POLISH, before[0], labels)
        before = [annealer.run(problem, REHEAT, labels)]
        found += _found(bench, problem, [*before, *annealer.restarts(problem, restarts)])
    return _winners(bench, bounds, found)


def crossings(
    bench: Bench, bounds: Floats, restarts: int, values: Floats, pairs: Indices
) -> Harvest:
    """Search at each value by crossing the two partitions that tie there."""
    annealer, found = bench.annealer(), []
    for value, pair in zip(values, pairs, strict=True):
        problem = bench.problem(value)
        labels = annealer.run(problem, QUENCH, annealer.crossed(problem, POLISH, *pair))
        found += _found(bench, problem, [labels, *annealer.restarts(problem, restarts)])
    return _winners(bench, bounds, found)


def _winners(bench: Bench, bounds: Floats, found: list[Found]) -> Harvest:
    """Return only the partitions that are the best somewhere within the bounds."""
    envelope = Envelope(bench.method, *bounds)
    envelope.add(found)
    return Harvest.of(envelope.pieces)
