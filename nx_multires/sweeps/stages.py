"""Where a sweep searches: the range, passes over a grid, then the ties at the breakpoints."""

import math
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..execution.runner import Runner
from ..execution.tasks import TaskResult
from ..kernels.arrays import Floats
from ..model.methods import Method
from ..search.schedules import Restarts, cycle_cost
from .envelope import Envelope, Summarised
from .tasks import FULL, PROBE_STEP, SPARSE, WARM, chain, probe, representable, ties, unpacked

WHOLE = "whole"  # in a payload, the name of the method on the user's own graph
CHAIN_LENGTH = 4
TASK_WORK = 1_000_000  # ties are bundled, so that a task outweighs the cost of starting it
GRID_SIZES = (12, 64)  # the fewest and the most values in a pass
LOWEST_ZOOM = 1e-4  # where the grid starts, as a share of its top, if the range starts at 0


class Plan(NamedTuple):
    """The work of one sweep."""

    per_decade: int  # values in each pass
    passes: int
    ties: float  # searched on a large graph, for each value of the passes
    restarts: Restarts  # at each value
    recipe: int = FULL
    reheated: int = 0  # batches of ties that end with a cycle, which makes up for a sparse grid


PLANS = {
    "fast": Plan(4, 2, 0.5, Restarts(2_000, 8)),
    "default": Plan(9, 2, 1.5, Restarts(6_000, 8)),
    "thorough": Plan(12, 6, 2, Restarts(40_000, 8)),
}
# On a large graph a sweep has a sparse grid. A verdict needs only the ranges, and spends less.
LARGE_NODES, LARGE_ENTRIES = 20_000, 400_000
_FAST, _DEFAULT = PLANS["fast"], PLANS["default"]
LARGE_PLANS = {
    _FAST: Plan(2, 1, 1.5, _FAST.restarts, SPARSE, reheated=1),
    _DEFAULT: Plan(4, 1, 2, _DEFAULT.restarts, SPARSE, reheated=2),
}
SURVEYS = {
    _FAST: Plan(3, 1, 0.25, _FAST.restarts, WARM),
    _DEFAULT: Plan(6, 1, 0.6, _DEFAULT.restarts, WARM),
}
BATCHES = 4  # among which the ties are shared out, since each search moves them
TIE_RESTARTS = 6  # times those at a grid value


def explore(
    runner: Runner, subject: str, bounds: tuple[float, float] | None, plan: Plan
) -> Envelope:
    """Return the envelope of everything that a sweep of one of the runner's methods finds."""
    method = runner.payload[subject]
    if method.network.n == 0:
        envelope, nobody = Envelope(method, *bounds or (0.0, 1.0)), np.empty(0, np.uint32)
        envelope.add([Summarised(nobody, method.summary(nobody))])
        return envelope
    if _is_large(method):
        plan = LARGE_PLANS.get(plan, plan)
    cost = cycle_cost(method.network.links)
    envelope = _useful_range(runner, subject, plan) if bounds is None else Envelope(method, *bounds)
    span = np.array([envelope.breakpoints[0], envelope.breakpoints[-1]])
    restarts = plan.restarts.on(method.network.links)

    def search(stage: str, task: Callable[..., TaskResult], jobs: list[tuple[Any, ...]]) -> None:
        results = runner.map(stage, subject, task, [(span, plan.recipe, *job) for job in jobs])
        envelope.add(found for result in results for found in unpacked(result))

    searched: list[float] = []
    for number, grid in enumerate(_grids(method, span, plan)):
        searched += grid.tolist()
        jobs = [
            (restarts, values, np.array([envelope.at(values[0]).labels] if number else []))
            for values in np.array_split(grid, 2 * math.ceil(len(grid) / (2 * CHAIN_LENGTH)))
        ]
        search(f"pass {number + 1}", chain, jobs)

    def search_ties(stage: str, budget: int) -> None:
        batch, number = math.ceil(budget / BATCHES), 0
        while places := _open_ties(envelope, sorted(searched))[: min(batch, budget)]:
            budget, number = budget - len(places), number + 1
            values = np.array(envelope.breakpoints)[places]
            searched.extend(values.tolist())
            pairs = np.array(
                [
                    [found.labels for found in envelope.pieces[place - 1 : place + 1]]
                    for place in places
                ]
            )
            tasks = min(len(places), 2 + 2 * (len(places) * cost // TASK_WORK))
            terms = TIE_RESTARTS * restarts, number <= plan.reheated
            jobs = [(*terms, values[task::tasks], pairs[task::tasks]) for task in range(tasks)]
            search(f"{stage} {number}", ties, jobs)

    # A graph small enough for restarts can afford every tie, and new ones as they appear.
    search_ties("ties", int(plan.ties * len(searched)) + 100 * restarts)
    if inner := _inner_values(envelope, restarts):
        search("plateaus", chain, [(restarts, np.array(inner), np.array([]))])
        search_ties("last ties", 100 * restarts)
    return envelope


def survey(runner: Runner, subject: str, plan: Plan) -> Envelope:
    """Return the envelope of the full range, as a verdict needs it."""
    large = _is_large(runner.payload[subject])
    return explore(runner, subject, None, SURVEYS.get(plan, plan) if large else plan)


def narrowed_to(
    runner: Runner, full: Envelope, bounds: tuple[float, float], plan: Plan
) -> Envelope:
    """Return the envelope over some bounds, searching only if they pass the range of a full one."""
    covered = full.breakpoints[0] <= bounds[0] and bounds[1] <= full.breakpoints[-1]
    envelope = Envelope(full.method, *bounds) if covered else explore(runner, WHOLE, bounds, plan)
    envelope.add(full.pieces)
    return envelope


def _is_large(method: Method) -> bool:
    return method.network.n >= LARGE_NODES and len(method.network.links.indices) >= LARGE_ENTRIES


def _useful_range(runner: Runner, subject: str, plan: Plan) -> Envelope:
    """Return an envelope from below the coarsest split to near singletons."""
    method = runner.payload[subject]
    jobs = [(plan.recipe, 1 / PROBE_STEP), (plan.recipe, PROBE_STEP)]
    down, up = runner.map("range", subject, probe, jobs)
    # The last probe may have missed a split, so go one step further down.
    low, high = PROBE_STEP ** -len(down.labels), PROBE_STEP ** (len(up.labels) - 1) * 1.25
    envelope = Envelope(
        method,
        method.value(low) if method.neutral > method.floor else 0.0,
        representable(method, high),
    )
    envelope.add(unpacked(down) + unpacked(up))
    return envelope


def _grids(method: Method, span: Floats, plan: Plan) -> list[Floats]:
    """Return the values of each pass: interleaved, and alternately falling and rising."""
    low, high = method.zoom(span)
    low = low or min(high, 1.0) * LOWEST_ZOOM
    size = int(np.clip(round(plan.per_decade * math.log10(high / low)), *GRID_SIZES))
    values = method.value(np.geomspace(low, high, size * plan.passes))
    values[[0, -1]] = span
    return [values[turn :: plan.passes][:: 1 if turn % 2 else -1] for turn in range(plan.passes)]


def _open_ties(envelope: Envelope, searched: list[float]) -> list[int]:
    """Return the breakpoints not yet searched, by number, the most promising first.

    The best quality is convex in γ, so between two searched values it lies below their chord.
    """
    quality, gains = envelope.method.quality, {}
    for place, value in enumerate(envelope.breakpoints[1:-1], 1):
        above = bisect_left(searched, value)
        nearest = searched[max(above - 1, 0) : above + 1]
        if any(math.isclose(value, other, rel_tol=1e-12) for other in nearest):
            continue
        left, right = envelope.pieces[place - 1 : place + 1]
        gaps = [
            abs(quality(left.summary, other) - quality(right.summary, other)) for other in nearest
        ]
        gains[place] = math.prod(gaps) / (sum(gaps) or 1)
    return sorted(gains, key=gains.__getitem__, reverse=True)


def _inner_values(envelope: Envelope, count: int) -> list[float]:
    """Return ``count`` values inside each plateau where masses or weights are negative.

    There a parabola can rise above a plateau and fall back without reaching either end.
    """
    return [
        value
        for low, high in pairwise(envelope.breakpoints)
        if count and envelope.method.objective(low).distant
        for value in np.linspace(low, high, count + 2)[1:-1].tolist()
    ]
