"""The test of a split: are its boundaries more than chance would draw?

They must beat two nulls. A random graph has the same strengths. A *continuum* has the graph's own
local structure and no boundaries: a cloud of points, a lattice, a web of triangles. How clear its
chance boundaries can be is read from the graph itself, through constants that bound simulated
continua from above. `docs/verdict.md` explains each test, and how often it errs.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ..kernels.arrays import Indices
from .boundaries import Boundaries
from .shape import Shape, shape_of

SHARD_SHARE, MOST_SHARDS = 0.25, 1 / 3  # of its parent in one shard, and of all nodes in shards

# Valleys. The depth of a continuum's has a mean and a spread, each with a part that grows with
# the thinness. The drift is the spread between kinds of continuum, which no pooling narrows.
DEPTH_MEAN, DEPTH_SPREAD, DEPTH_DRIFT = (0.1, 0.3), (0.3, 0.22), 0.2
FEW_LINKS = 4.0

# Steps. A continuum has at least this many torn nodes for each node's worth of leak.
TORN_RATE, TORN_DRIFT = 0.26, 0.05
WELL_KNIT = 0.5
ABRUPT = 0.01  # the p-value up to which boundaries count as steps

# Independent links. They decide only in a sparse parent whose communities are knit this well,
# and only if it has few nodes, or if a rival cuts many links.
SPARSE, LEAST_KNIT, FEW_NODES, MANY_LINKS = 0.2, 0.25, 200, 10
CLIQUE_KNIT, SMALL_WORLD = 0.9, 1.2
BUNDLING, BUNDLING_NOISE = 0.02, 0.25
REDUNDANCY = 1.1  # the margin on the surprise that such links must bring

# Lifetimes. The logarithm of a continuum's persistence has a mean and a drift, each with a part
# that grows with the retention, and a spread with a part that grows with the thinness.
LIFE_MEAN, LIFE_DRIFT, LIFE_SPREAD = (0.46, 1.0), (0.045, 0.32), (0.25, 0.4)
LIFE_REDUNDANCY = 1.5  # with less surprise, what lasts is the triangles themselves
LEAKY = 0.8  # above this retention, a chance gap in a thin chain can last for any time

SEALED = 0.9  # the retention from which boundaries that are no steps count as valleys


class Evidence(NamedTuple):
    """The chance of boundaries as clear as these under each null, for one split chosen blindly."""

    random: float
    continuum: float
    valleys: bool  # whether they are gaps in which the nodes thin out, with little leak

    def p_value(self, looks: float) -> float:
        """Return the p-value of one split among so many that were looked at."""
        return min(1.0, max(self.random, looks * self.continuum))


def split_evidence(boundaries: Boundaries, persistence: float | None = None) -> Evidence:
    """Weigh all the communities that are split off their parents, together."""
    which, size = boundaries.split_off, boundaries.size
    surprises = boundaries.surprise[0][which]
    entropies = (size * np.log(boundaries.in_parent(size) / size))[which]
    surprise, entropy = surprises.sum(), entropies.sum()
    # Strong communities must not carry the shattered pieces of a random part.
    shards = which[(surprises < entropies) & (boundaries.share[which] < SHARD_SHARE)]
    if surprise <= entropy or size[shards].sum() > MOST_SHARDS * size[which].sum():
        return Evidence(1.0, 1.0, valleys=False)
    shape = shape_of(boundaries, which)
    leak = (size * (1 - boundaries.retention))[which].sum()
    step = ndtr(-_step_score(boundaries.torn[which].sum(), leak, shape))
    if _independent(boundaries, which, shape, leak):
        step = min(step, _bound(surprise / REDUNDANCY, entropy))
    score = _valley_score(shape)
    if persistence is not None:
        life = _life_score(persistence, shape)
        # A valley counts for less where its partition is more fleeting than a continuum's.
        score += min(life, 0)
        bounded = shape.retention < LEAKY or shape.thickness >= MANY_LINKS
        if bounded and surprise >= LIFE_REDUNDANCY * entropy:
            score = max(score, life)
    valleys = step > ABRUPT and shape.retention >= SEALED
    return Evidence(_bound(surprise, entropy), float(min(step, ndtr(-score))), valleys)


def _bound(surprise: float, entropy: float) -> float:
    """Bound the chance that any partition with these sizes is as surprising in a random graph."""
    return math.exp(min(entropy - surprise, 0.0))


def _valley_score(shape: Shape) -> float:
    """Return by how many standard deviations the cuts are deeper than a continuum's."""
    # A chain of clumps looks well knit from within each clump, but few links hold it together.
    thinness = max(shape.thinness, FEW_LINKS / max(shape.thickness, FEW_LINKS))
    mean = DEPTH_MEAN[0] + DEPTH_MEAN[1] * thinness
    spread = DEPTH_SPREAD[0] + DEPTH_SPREAD[1] * shape.thinness
    return (shape.depth - mean) / math.hypot(spread * math.sqrt(2 / shape.number), DEPTH_DRIFT)


def _step_score(torn: float, leak: float, shape: Shape) -> float:
    """Return by how many standard deviations fewer nodes are torn than in a continuum.

    Where communities are loosely knit, most of the leak may be shortcuts, which tear no node.
    """
    expected = math.sqrt(TORN_RATE * leak * min(shape.knit / WELL_KNIT, 1.0))
    return 2 * (expected - math.sqrt(torn + 0.5)) / math.hypot(1, TORN_DRIFT * expected)


def _life_score(persistence: float, shape: Shape) -> float:
    """Return by how many standard deviations the partition outlasts a continuum's."""
    mean, drift = (base + slope * shape.retention**2 for base, slope in (LIFE_MEAN, LIFE_DRIFT))
    spread = (LIFE_SPREAD[0] + LIFE_SPREAD[1] * shape.thinness) / math.sqrt(shape.number)
    return (math.log(persistence) - mean) / math.hypot(spread, drift)


def _independent(boundaries: Boundaries, which: Indices, shape: Shape, leak: float) -> bool:
    """Whether the boundaries show no local structure, so that a random graph is their continuum."""
    few = len(boundaries.labels) <= FEW_NODES and not boundaries.parent.any()
    # A lattice has no triangles to bundle its links, but its paths are long.
    few = few and (shape.knit >= CLIQUE_KNIT or boundaries.remoteness() <= SMALL_WORLD)
    return bool(
        (few or shape.thickness >= MANY_LINKS)
        and shape.knit >= LEAST_KNIT
        and np.average(boundaries.density[which], weights=boundaries.size[which]) <= SPARSE
        and boundaries.bundling(which) <= BUNDLING + BUNDLING_NOISE / math.sqrt(1 + leak)
    )
