"""How firm a partition is: as a whole, and node by node."""

from functools import partial

import numpy as np

from ..execution.tasks import Context
from ..execution.workers import Workers
from ..kernels.arrays import RUN, Floats, Indices
from ..model.labels import largest_parts, pair_keys, renumbered
from ..model.methods import Method
from ..search.schedules import cycle_cost
from ..sweeps.envelope import Envelope
from .boundaries import Boundaries
from .tasks import agreements

LEAST_STABILITY = 0.75
SMALL_COST = 100_000  # networks up to this cycle cost get more independent runs
BEYOND = 4.0  # confidence looks at partitions up to this many times the top of a range
LOOKS = 8  # at so many values


def run_counts(method: Method) -> list[int]:
    """Return the number of independent runs in each task that measures stability."""
    return [2] * 6 if cycle_cost(method.network.links) <= SMALL_COST else [1] * 2


def stability_alone(method: Method, value: float, labels: Indices, seed: int) -> float:
    """Measure stability in the caller's thread, for a partition that the verdict did not run."""
    with Workers(1, cycle_cost(method.network.links)) as workers:
        context, runs = Context(method, seed, workers.signal, workers), sum(run_counts(method))
        (result,) = workers.map(partial(agreements, context, value, labels), [runs])
    return float(result.numbers.mean())


def confidence(envelope: Envelope, labels: Indices, low: float, high: float) -> Floats:
    """Multiply each node's lead by its loyalty over a range of the sweep, and a little beyond."""
    method = envelope.method
    whole, signal = np.zeros_like(labels), np.full(1, RUN, np.uint8)
    leads = np.clip(Boundaries(method.scored, labels, whole, signal).leads, 0, 1)
    top = BEYOND * method.zoom(high)
    zooms = np.geomspace(max(method.zoom(low), top / (10 * BEYOND)), top, LOOKS)
    others = [envelope.at(value).labels for value in method.value(zooms)]
    return np.asarray(leads * np.mean([_loyalty(labels, other) for other in others], axis=0))


def _loyalty(labels: Indices, other: Indices) -> Floats:
    """Return how much of each node's community it stays with, against the part that is largest."""
    parts = renumbered(pair_keys(labels, other))
    size = np.bincount(parts).take(parts)
    return np.asarray(size / largest_parts(labels, size)[labels])
