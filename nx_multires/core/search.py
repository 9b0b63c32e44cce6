"""One search at one resolution: constraints, annealing, and the population."""

import math

import numpy as np
from numpy.typing import NDArray

from .annealer import Annealer
from .kernels.records import Indices
from .labels import lifted, overlay, renumbered
from .population import evolve
from .problem import Problem
from .schedules import CROSS, Effort, drift
from .seeds import derive
from .workers import Workers


def search(
    problem: Problem,
    effort: Effort,
    seed: int,
    workers: Workers,
    *,
    initial: Indices | None = None,
    fixed: NDArray[np.bool_] | None = None,
    max_communities: int | None = None,
) -> Indices:
    """Return the best partition found. The ``fixed`` nodes keep their grouping in ``initial``."""
    if problem.n == 0:
        return np.empty(0, np.uint32)
    annealer = Annealer(problem, derive(seed, "first"), workers.signal)
    groups = None
    if initial is not None and fixed is not None:
        # Each fixed group becomes one node that never moves; the others come to it.
        groups = renumbered(np.where(fixed, initial, problem.n + np.arange(problem.n)))
        problem = problem._replace(graph=problem.graph._replace(pinned=fixed.astype(np.uint8)))
        problem, initial = annealer.contracted(problem, groups), lifted(initial, groups)
    limit = min(max_communities or problem.n, problem.n)
    limited = problem._replace(max_communities=limit)

    def allowed(labels: Indices) -> bool:
        return limit == problem.n or int(np.count_nonzero(np.bincount(labels))) <= limit

    def annealed(problem: Problem, start: Indices | None) -> Indices:
        found = [annealer.run(problem, effort.schedule, start)]
        found += annealer.restarts(problem, effort.restarts(problem.links))
        best = problem.best(found)
        if found[1:]:  # The groups that no run has parted can now move as single nodes.
            shared = overlay(found)
            for schedule in CROSS, drift(2 * len(found)):
                best = problem.best([best, annealer.crossed(problem, schedule, best, shared)])
        return best

    def first_answer(_: None) -> Indices:
        labels = annealed(problem, initial)
        if not allowed(labels):
            labels = annealed(limited, labels)
        return (
            problem.best([initial, labels]) if initial is not None and allowed(initial) else labels
        )

    (labels,) = workers.map(first_answer, [None])
    if budget := effort.offspring if workers.deadline is None else math.inf:
        labels = evolve(limited, problem.scored(labels), budget, seed, workers).labels
    # A piece without a link to the rest of its community is better off alone.
    split = problem.connected(labels)
    labels = split if allowed(split) else labels
    return labels if groups is None else labels[groups]
