"""One search at one resolution: constraints, annealing, and the population."""

import math

import numpy as np

from ..execution.seeds import derive
from ..execution.workers import Workers
from ..kernels.arrays import Indices
from ..model.constraints import Constraints
from ..model.labels import lifted, overlay, renumbered
from .annealer import Annealer
from .division import divided
from .population import evolve
from .problem import Problem
from .schedules import COMBINE, Effort, cycle_cost, drift

LEAST_AGREEING, AGREEING_WORK = (
    5,
    1_200,
)  # restarts that must agree, and the work that they may take
FEW_RESTARTS = 8  # with fewer, chance has not tried every way to divide a large community


def search(
    problem: Problem, constraints: Constraints, effort: Effort, seed: int, workers: Workers
) -> Indices:
    """Return the best partition found."""
    if problem.n == 0:
        return np.empty(0, np.uint32)
    annealer = Annealer(problem, derive(seed, "first"), workers.signal)
    initial, fixed, groups = constraints.initial, constraints.fixed, None
    if initial is not None and fixed is not None:
        # Each fixed group becomes one node that never moves; the others come to it.
        groups = renumbered(np.where(fixed, initial, problem.n + np.arange(problem.n)))
        problem = problem._replace(level=problem.level._replace(pinned=fixed.astype(np.uint8)))
        problem, initial = annealer.contracted(problem, groups), lifted(initial, groups)
    limit = min(constraints.max_communities or problem.n, problem.n)
    limited = problem._replace(max_communities=limit)

    def first_answer(_: None) -> Indices:
        labels = annealed(annealer, problem, effort, initial)
        if not limited.allows(labels):
            labels = annealed(annealer, limited, effort, labels)
        if initial is not None and limited.allows(initial):
            return problem.best([initial, labels])
        return labels

    (labels,) = workers.map(first_answer, [None])
    if budget := effort.offspring if workers.deadline is None else math.inf:
        labels = evolve(limited, problem.scored(labels), budget, seed, workers).labels
    labels = limited.finished(labels)
    return labels if groups is None else labels[groups]


def annealed(
    annealer: Annealer, problem: Problem, effort: Effort, start: Indices | None
) -> Indices:
    """Follow an effort's schedule, restart as often as it allows, and combine the results."""
    best = annealer.run(problem, effort.schedule, start)
    count = effort.restarts.on(problem.links)
    if not count:
        return divided(annealer, problem, best) if effort.divides else best
    # Where the first few all agree, the landscape is simple. Constraints and attraction make it
    # rugged, so that most runs can agree on the wrong answer.
    rugged = problem.distant or problem.constrained
    first = (
        count
        if rugged
        else min(count, max(LEAST_AGREEING, AGREEING_WORK // cycle_cost(problem.links)))
    )
    found = [best, *annealer.restarts(problem, first)]
    scores = problem.scores(np.array(found))
    if not rugged and scores.min() == scores.max():
        return best
    found += list(annealer.restarts(problem, count - first))
    best, shared = problem.best(found), overlay(found)
    # The groups that no run has parted can now move as single nodes.
    for schedule in COMBINE, drift(2 * len(found)):
        best = problem.best([best, annealer.combined(problem, schedule, best, shared)])
    return divided(annealer, problem, best) if effort.divides and count < FEW_RESTARTS else best
