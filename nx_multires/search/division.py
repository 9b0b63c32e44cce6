"""Dividing the large communities that heat cannot.

Heat moves small groups, and no small group gains by leaving a large community that should be two.
At a higher resolution it does come apart, and a cut polished there can hold at the real one.
"""

import numpy as np

from ..kernels.arrays import Indices, Integers
from ..model.labels import community_sums, components, links_within, pieces, renumbered
from .annealer import Annealer
from .kernels.records import Level, Masses
from .problem import Problem
from .schedules import COMBINE, MANY_NODES, QUICK, cooling

# A community's pull is the share of a node's strength that the null model expects in it. Where one
# pulls as much as the first number, all that pull as much as the second are tried.
HEAVY, TRIED = 0.22, 0.08
HEAVY_IF_LARGE = 0.1  # The larger the network, the less its heat can do.
# Each stage is at a multiple of the resolution.
STAGES = (1.7, QUICK), (1.35, cooling(0.7, 0.7, 4, [])), (1.0, cooling(0.5, 0.2, 4, [0]))
SHARE = 1.5  # of a cycle: the most that is spent on combining the result with the start
FINISH = cooling(0.2, 0.2, 2, [])


def divided(annealer: Annealer, problem: Problem, labels: Indices) -> Indices:
    """Return a partition that is no worse, having tried a finer start in its large communities."""
    if problem.constrained or problem.level.masses.place is not None:
        return labels
    mass = problem.level.masses.values[:, 0]
    pull = community_sums(labels, mass) * problem.coupling[0]
    pull *= mass.sum() / ((problem.level.heat * np.diff(problem.level.indptr)).sum() or 1)
    if pull.max() < (HEAVY if problem.n < MANY_NODES else HEAVY_IF_LARGE):
        return labels
    nodes = np.flatnonzero((pull >= TRIED).take(labels))
    part = _among(problem, labels, nodes)
    cut, whole = None, components(part.links).max()
    for factor, schedule in STAGES:
        cut = annealer.run(part.scaled(factor), schedule, cut)
        if pieces(part.links, cut).max() == whole:  # No cut holds.
            return labels
    keys = labels.astype(np.int64)
    keys[nodes] = problem.n + np.asarray(cut)
    finer = annealer.run(problem, FINISH, renumbered(keys))
    return problem.best([labels, finer, annealer.combined(problem, COMBINE, finer, labels, SHARE)])


def _among(problem: Problem, labels: Indices, nodes: Integers) -> Problem:
    """Return the problem of some whole communities, without the links between them."""
    indptr, indices, weights = links_within(problem.links, labels)
    kept = np.zeros(problem.n, bool)
    kept[nodes] = True
    entries, number = np.repeat(kept, np.diff(indptr)), kept.cumsum(dtype=np.uint32) - np.uint32(1)
    starts = np.append(0, np.diff(indptr)[nodes].cumsum()).astype(np.uint32)
    masses, heat, pinned = problem.level[3:6]
    level = Level(
        starts,
        number.take(indices[entries]),
        weights[entries],
        Masses(masses.values[nodes]),
        heat[nodes],
        pinned[nodes],
    )
    return problem._replace(level=level, max_communities=len(nodes))
