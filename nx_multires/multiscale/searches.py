"""The tasks of a sweep."""

import numpy as np

from ..core.kernels.records import Floats, Indices
from ..core.labels import components, gap_free
from ..core.problem import Problem
from ..core.schedules import POLISH, QUENCH, QUICK, REHEAT
from .envelope import Envelope, Found
from .tasks import Bench, Harvest

PROBE_STEP = 4.0
MOST_PROBES = 24  # in each direction
NEAR_SINGLETONS = 0.9  # communities for each node


def _found(bench: Bench, problem: Problem, labels: Indices) -> Found:
    labels = gap_free(labels) if problem.distant else problem.connected(labels)
    return Found(labels, bench.method.summary(labels))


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
        found.append(_found(bench, problem, annealer.run(problem, QUICK, start)))
        counts.append(int(found[-1].labels.max()) + 1)
        if network.signed:  # Neither end is trivial, so stop where the count settles.
            done = len(counts) > 3 and abs(counts[-1] - counts[-4]) <= 0.02 * counts[-1]
        elif step > 1:
            done = counts[-1] >= NEAR_SINGLETONS * network.n
        else:
            done = method.internal(found[-1].labels) == uncut
        if done:
            break
    return Harvest.of(found)


def chain(bench: Bench, bounds: Floats, values: Floats, restarts: int, starts: Indices) -> Harvest:
    """Search at each value in turn, and return what wins somewhere within the bounds.

    Each search combines two parents: the rows of ``starts`` at first, later the result
    before, and a run from scratch where one is missing.
    """
    annealer = bench.annealer()
    found: list[Found] = []
    parents = list(starts)
    finish = QUENCH if len(starts) == 2 else REHEAT  # Two finished parents need no more heat.
    for value in values:
        problem = bench.problem(value)
        if len(parents) < 2:
            parents.append(annealer.run(problem, POLISH))
        start = annealer.crossed(problem, POLISH, *parents) if parents[1:] else parents[0]
        results = [annealer.run(problem, finish, start), *annealer.restarts(problem, restarts)]
        found += [_found(bench, problem, labels) for labels in results]
        parents = results[:1]
    envelope = Envelope(bench.method, *bounds)
    envelope.add(found)
    return Harvest.of(envelope.pieces)
