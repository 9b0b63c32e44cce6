"""Where a sweep searches: the range, passes over a grid, then the crossings."""

import math
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..core.kernels.records import Floats
from ..core.methods import Method
from ..core.schedules import SHORT, cycle_cost
from .envelope import Envelope, Found
from .runner import Runner
from .searches import PROBE_STEP, chain, crossings, probe
from .tasks import Harvest

CHAIN_LENGTH = 4
TASK_WORK = 1_000_000  # crossings are bundled, so that a task outweighs the cost of starting it
GRID_SIZES = (12, 64)  # the fewest and the most values in a pass
LOWEST_ZOOM = 1e-4  # where the grid starts, as a share of its top, if the range starts at 0


class Plan(NamedTuple):
    """The work of one sweep."""

    per_decade: int  # values in each pass
    passes: int
    crossings: float  # searched on a large graph, for each value of the passes
    spare_work: int  # what a small graph may spend on restarts at each value


PLANS = {
    "fast": Plan(4, 2, 0.5, 2_000),
    "default": Plan(9, 2, 1.5, 6_000),
    "thorough": Plan(12, 6, 2, 40_000),
}
ROUNDS = 4  # among which the crossings are shared out, since each search moves them
MOST_RESTARTS = 8
CROSSING_RESTARTS = 6  # times those at a grid value


def explore(runner: Runner, graph: str, bounds: tuple[float, float] | None, plan: Plan) -> Envelope:
    """Return the envelope of everything that a sweep of one of the runner's graphs finds."""
    method = runner.methods[graph]
    if method.network.n == 0:
        envelope, nobody = Envelope(method, *bounds or (0.0, 1.0)), np.empty(0, np.uint32)
        envelope.add([Found(nobody, method.summary(nobody))])
        return envelope
    envelope = _useful_range(runner, graph) if bounds is None else Envelope(method, *bounds)
    span = np.array([envelope.edges[0], envelope.edges[-1]])
    cost = cycle_cost(method.network.links)
    restarts = min(plan.spare_work // (len(SHORT) * cost), MOST_RESTARTS)

    def search(stage: str, task: Callable[..., Harvest], jobs: list[tuple[Any, ...]]) -> None:
        harvests = runner.map(stage, graph, task, [(span, *job) for job in jobs])
        envelope.add(found for harvest in harvests for found in harvest.partitions())

    searched: list[float] = []
    for number, grid in enumerate(_grids(method, span, plan)):
        searched += grid.tolist()
        jobs = [
            (restarts, values, np.array([envelope.at(values[0]).labels] if number else []))
            for values in np.array_split(grid, 2 * math.ceil(len(grid) / (2 * CHAIN_LENGTH)))
        ]
        search(f"pass {number + 1}", chain, jobs)

    def search_crossings(stage: str, budget: int) -> None:
        batch, number = math.ceil(budget / ROUNDS), 0
        while edges := _open_crossings(envelope, sorted(searched))[: min(batch, budget)]:
            budget, number = budget - len(edges), number + 1
            values = np.array(envelope.edges)[edges]
            searched.extend(values.tolist())
            pairs = np.array(
                [[found.labels for found in envelope.pieces[edge - 1 : edge + 1]] for edge in edges]
            )
            tasks = min(len(edges), 2 + 2 * (len(edges) * cost // TASK_WORK))
            jobs = [
                (CROSSING_RESTARTS * restarts, values[task::tasks], pairs[task::tasks])
                for task in range(tasks)
            ]
            search(f"{stage} {number}", crossings, jobs)

    # A graph small enough for restarts can afford every crossing, and new ones as they appear.
    search_crossings("crossings", int(plan.crossings * len(searched)) + 100 * restarts)
    if inner := _inner_values(envelope, restarts):
        search("plateaus", chain, [(restarts, np.array(inner), np.array([]))])
        search_crossings("last crossings", 100 * restarts)
    return envelope


def _useful_range(runner: Runner, graph: str) -> Envelope:
    """Return an envelope from below the coarsest split to near singletons."""
    method = runner.methods[graph]
    down, up = runner.map("range", graph, probe, [(1 / PROBE_STEP,), (PROBE_STEP,)])
    # The last probe may have missed a split, so go one step further down.
    low, high = PROBE_STEP ** -len(down.labels), PROBE_STEP ** (len(up.labels) - 1) * 1.25
    envelope = Envelope(
        method, method.value(low) if method.neutral > method.floor else 0.0, method.value(high)
    )
    envelope.add(down.partitions() + up.partitions())
    return envelope


def _grids(method: Method, span: Floats, plan: Plan) -> list[Floats]:
    """Return the values of each pass: interleaved, and alternately falling and rising."""
    low, high = method.zoom(span)
    low = low or min(high, 1.0) * LOWEST_ZOOM
    size = int(np.clip(round(plan.per_decade * math.log10(high / low)), *GRID_SIZES))
    values = method.value(np.geomspace(low, high, size * plan.passes))
    values[[0, -1]] = span
    return [values[turn :: plan.passes][:: 1 if turn % 2 else -1] for turn in range(plan.passes)]


def _open_crossings(envelope: Envelope, searched: list[float]) -> list[int]:
    """Return the edges not yet searched, the most promising first.

    The best quality is convex in γ, so between two searched values it lies below their chord.
    """
    quality, gains = envelope.method.quality, {}
    for edge, value in enumerate(envelope.edges[1:-1], 1):
        above = bisect_left(searched, value)
        nearest = searched[max(above - 1, 0) : above + 1]
        if any(math.isclose(value, other, rel_tol=1e-12) for other in nearest):
            continue
        left, right = envelope.pieces[edge - 1 : edge + 1]
        gaps = [
            abs(quality(left.summary, other) - quality(right.summary, other)) for other in nearest
        ]
        gains[edge] = math.prod(gaps) / (sum(gaps) or 1)
    return sorted(gains, key=gains.__getitem__, reverse=True)


def _inner_values(envelope: Envelope, count: int) -> list[float]:
    """Return ``count`` values inside each plateau where masses or weights are negative.

    There a parabola can rise above a plateau and fall back without reaching either edge.
    """
    return [
        value
        for low, high in pairwise(envelope.edges)
        if count and envelope.method.objective(low).distant
        for value in np.linspace(low, high, count + 2)[1:-1].tolist()
    ]
