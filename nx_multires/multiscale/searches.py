"""The tasks of a sweep."""

from typing import Any

import numpy as np

from ..core.kernels.records import Floats, Indices
from ..core.labels import components, gap_free, pair_keys, pieces, lifted
from ..core.schedules import POLISH, QUICK, cooling
from .envelope import Envelope, Found
from .tasks import Bench, Harvest

PROBE_STEP = 4.0
MOST_PROBES = 24  # in each direction
NEAR_SINGLETONS = 0.9  # communities for each node
ONCE = cooling(.3,.3,2,[])
T = dict(cr=cooling(.4,.4,3,[]),po=ONCE)


def _found(bench: Bench, problem: Any, labels: Indices) -> Found:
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
    for value in values:
        problem = bench.problem(value)
        if len(parents) < 2:
            parents.append(annealer.run(problem, ONCE))
        start = annealer.crossed(problem, T["cr"], *parents) if parents[1:] else parents[0]
        results = [annealer.run(problem, T["po"], start), *annealer.restarts(problem, restarts)]
        found += [_found(bench, problem, labels) for labels in results]
        parents = results[:1]
    envelope = Envelope(bench.method, *bounds)
    envelope.add(found)
    return Harvest.of(envelope.pieces)
