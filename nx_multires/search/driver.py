"""One search at one resolution: constraints, annealing, and the population."""

import math

import numpy as np

from ..execution.seeds import derive
from ..execution.workers import Workers
from ..kernels.arrays import Floats, Indices
from ..model.constraints import Constraints
from ..model.labels import lifted, overlay, pieces, renumbered
from .annealer import Annealer
from .division import divided
from .packing import packed
from .population import evolve
from .problem import Problem
from .schedules import (
    COMBINE,
    MANY_NODES,
    OFFSPRING,
    ONCE,
    QUENCH,
    QUICK,
    SETTLE,
    SHORT,
    Effort,
    cycle_cost,
    drift,
)

BRIEF_COST, BRIEF_NODES = 1_400, 80  # up to either, a long schedule adds little to a short one
LEAST_AGREEING = 6  # restarts that end a search by agreeing
AGREEING_WORK = 1_200  # more must agree where they take no more work than this
COMMUNITIES_A_RUN = 4  # with so many, a network gets a restart for each node
TINY, TINY_FACTOR = 10, 4  # on so few nodes, constraints leave little but chance, which is cheap
FEW_RESTARTS = 8  # with fewer, chance has not tried every way to divide a large community
WORTHWHILE = 0.002  # the gain in quality for which a good start is given up
INERTIA = 0.3  # in an update, a move must gain this many links, or their noise for a group
START_INERTIA = 0.05  # the same for a group, from a start that the user gave
SMALL_ENOUGH = 500  # entries up to which any gain is worth that


def search(
    problem: Problem, constraints: Constraints, effort: Effort, seed: int, workers: Workers
) -> Indices:
    """Return the best partition found."""
    if problem.n == 0:
        return np.empty(0, np.uint32)
    if (size := constraints.sizes(problem.n)) is not None and size.any():
        problem = problem.sized(size, constraints.min_size or 0.0, constraints.max_size or math.inf)
    initial, fixed, groups = constraints.initial, constraints.fixed, None
    if initial is not None and fixed is not None:
        # Each fixed group becomes one node that never moves; the others come to it.
        groups = renumbered(np.where(fixed, initial, problem.n + np.arange(problem.n)))
        problem = problem._replace(level=problem.level._replace(pinned=fixed.astype(np.uint8)))
        problem = Annealer(problem, 0, workers.signal).contracted(problem, groups)
        initial = lifted(initial, groups)
    most = min(constraints.max_communities or problem.n, problem.n)
    if most != problem.max_communities:
        problem = problem._replace(max_communities=most)

    (labels,) = workers.map(
        lambda _: _first_answer(problem, initial, effort, seed, workers), [None]
    )
    budget = OFFSPRING if effort.careful and problem.has_ballast else effort.offspring
    if limit := budget if workers.deadline is None else math.inf:
        labels = evolve(problem, problem.scored(labels), limit, seed, workers).labels
    labels = problem.finished(labels)
    return labels if groups is None else labels[groups]


def _first_answer(
    problem: Problem, initial: Indices | None, effort: Effort, seed: int, workers: Workers
) -> Indices:
    """Search without limits where they may be slack, and under them where they bind."""
    signal, free = workers.signal, problem.unlimited()
    annealer, labels = Annealer(free, derive(seed, "first"), signal, workers), initial
    if problem.level.size is None or not problem.violation(
        Annealer(free, seed % 2**64, signal, workers).run(free, QUICK, initial)
    ):
        labels = annealed(annealer, free, effort, initial)
    if problem.level.size is not None:
        annealer = Annealer(problem, derive(seed, "sizes"), signal)
    if labels is None or labels is initial or not problem.allows(labels):
        labels = annealed(annealer, problem, effort, labels)
    if not problem.allows(labels):
        labels = packed(problem, labels)
        labels = problem.best([labels, annealer.run(problem, SETTLE, labels)])
    if initial is None or not problem.allows(initial):
        return labels
    large = len(problem.links.indices) > SMALL_ENOUGH
    settled = annealer.run(problem._replace(inertia=START_INERTIA * large), SETTLE, initial)
    settled = problem.best([initial, annealer.run(problem, QUENCH, settled)])
    return _unless_worthwhile(problem, settled, labels, WORTHWHILE * large)


def _unless_worthwhile(
    problem: Problem, kept: Indices, other: Indices, least_gain: float
) -> Indices:
    """Keep a partition unless another gains enough. Heat rearranges much for next to nothing."""
    own, theirs = problem.scores(np.array([kept, other]))
    return (
        other if theirs - own > max(least_gain, 1e-13) * abs(problem.links.weights).sum() else kept
    )


def updated(
    problem: Problem, previous: Indices, effort: Effort, seed: int, workers: Workers
) -> Indices:
    """Return a partition close to an earlier one, and nearly as good as a fresh search's."""

    def update(_: None) -> Indices:
        annealer = Annealer(problem, derive(seed, "first"), workers.signal, workers)
        settled = annealer.run(problem._replace(inertia=INERTIA), SETTLE, previous)
        # A quick search shows whether the old partition has fallen behind.
        quick = annealer.run(problem, QUICK)
        abreast = _unless_worthwhile(problem, settled, quick, WORTHWHILE / 2) is settled
        if abreast and not effort.offspring:
            return settled
        fresh = problem.best([quick, annealed(annealer, problem, effort, settled)])
        return _unless_worthwhile(problem, settled, fresh, WORTHWHILE)

    return problem.finished(workers.map(update, [None])[0]) if problem.n else previous


def schedule_for(problem: Problem, effort: Effort) -> Floats:
    """Return an effort's schedule for a problem of this size."""
    large = problem.n >= MANY_NODES and not problem.constrained
    return effort.large_schedule if large else effort.schedule


def annealed(
    annealer: Annealer, problem: Problem, effort: Effort, start: Indices | None
) -> Indices:
    """Follow an effort's schedule, restart as often as it allows, and combine the results."""
    count = effort.restarts.on(problem.links)
    if not count:
        best = annealer.run(problem, schedule_for(problem, effort), start)
        return divided(annealer, problem, best) if effort.careful else best
    # Constraints and attraction make the landscape rugged, so that most runs can agree on the
    # wrong answer. Elsewhere a few nodes need few runs, and none more if the first all agree.
    rugged, cost = problem.distant or problem.constrained, cycle_cost(problem.links)
    brief = not rugged and (cost <= BRIEF_COST or problem.n <= BRIEF_NODES)
    best = annealer.run(problem, SHORT if brief else effort.schedule, start)
    if brief and not effort.careful:
        return best
    if rugged:
        first = count = count * (TINY_FACTOR if problem.constrained and problem.n <= TINY else 1)
    else:
        first = min(count, max(LEAST_AGREEING, AGREEING_WORK // cost))
        count = min(count, max(first, problem.n * len(set(best.tolist())) // COMMUNITIES_A_RUN))
    again = ONCE if brief else SHORT
    found = [best, *annealer.restarts(problem, first, again)]
    scores = problem.scores(np.array(found))
    if not rugged and scores.min() == scores.max():
        return best
    found += list(annealer.restarts(problem, count - first, again))
    # The groups that no run has parted can now move as single nodes.
    best, shared = problem.best(found), pieces(problem.links, overlay(found))
    coarse = annealer.contracted(problem, shared)
    labels = lifted(best, shared)
    for schedule in COMBINE, drift(2 * len(found) if rugged else 1 + len(found) // 2):
        labels = coarse.best([labels, annealer.run(coarse, schedule, labels)])
    best = labels.take(shared)
    return divided(annealer, problem, best) if effort.careful and count < FEW_RESTARTS else best
