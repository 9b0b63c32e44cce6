"""The test of a split: are its boundaries more than chance would draw?

They must beat two nulls. A random graph has the same strengths. A *continuum* has the graph's own
local structure and no boundaries: a cloud of points, a lattice, a web of triangles. How clear its
chance boundaries can be is read from the graph itself, through constants that bound simulated
continua from above. `docs/verdict.md` explains each test, and how often it errs.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.special import gammaln, ndtr

from ..kernels.arrays import Floats, Indices, Mask
from .boundaries import LEAST_SIZE, Boundaries, ratio
from .shape import Shape, mean_shape, shapes_of

SHARD_SHARE, MOST_SHARDS = 0.25, 1 / 3  # of its parent in one shard, and of all nodes in shards

# Valleys. The depth of a continuum's has a mean and a spread, each with a part that grows with
# the thinness. The drift is the spread between kinds of continuum, which no pooling narrows.
DEPTH_MEAN, DEPTH_SPREAD, DEPTH_DRIFT = (0.15, 0.3), (0.3, 0.22), 0.2
FEW_LINKS = 6.0
PLAUSIBLE = 1.5  # in standard deviations

# Steps. A continuum has at least this many torn nodes for each node's worth of leak.
TORN_RATE, TORN_DRIFT = 0.26, 0.05
SLOPE, FEW_TORN = 0.45, 2.0
EVENLY_KNIT, DENSE, COMPLETE, FOREGROUND = 0.8, 0.5, 0.95, 0.2
WELL_KNIT, FAINT = 0.5, 0.4
STEP_REDUNDANCY = 1.25  # with less surprise, the search itself has made the nodes firm
ABRUPT = 0.01  # the p-value up to which boundaries count as steps

# Independent links. They decide only in a sparse parent whose communities are knit this well,
# and only if it has few nodes, or if a rival cuts many links.
SPARSE, LEAST_KNIT, SMALL_GRAPH, MANY_LINKS = 0.2, 0.25, 200, 10
THICK_KNIT, CLIQUE_KNIT, SMALL_WORLD = 0.42, 0.9, 1.2
BUNDLING, BUNDLING_NOISE = 0.02, 0.25
REDUNDANCY = 1.1  # the margin on the surprise that such links must bring

# Single communities. Their scores have longer tails than a mean has. An outlier has at most so
# many nodes, and so many times the typical surprise.
LEAST_LINKS = 4.0  # that a rival must cut
TAIL, MOST_OUTLIER, OUTLYING = 1.2, 100, 1.7
NEARLY_RANDOM, COHESIVE = 1.3, 0.3  # the most typical surprise, and the outlier's least retention

# Lifetimes. The logarithm of a continuum's persistence has a mean and a drift, each with a part
# that grows with the retention, and a spread with a part that grows with the thinness.
LIFE_MEAN, LIFE_DRIFT, LIFE_SPREAD = (0.46, 1.0), (0.045, 0.32), (0.25, 0.4)
LIFE_REDUNDANCY = 1.5  # with less surprise, what lasts is the triangles themselves
SOLID = 0.6  # the least retention of a signed graph's communities whose lifetime counts
ALL_BUNDLED = 0.35  # the least bundling of a continuum without shortcuts
LEAKY = 0.8  # above this retention, a chance gap in a thin chain can last for any time

MANY_COMMUNITIES = 30  # so many cannot lie across valleys and yet leak and be short-lived
SEALED = 0.9  # from this retention, boundaries are valleys unless many scattered links cross them


class Evidence(NamedTuple):
    """The chance of boundaries as clear as these under each null, for one split chosen blindly."""

    random: float
    continuum: float
    valleys: bool  # whether they are gaps in which the nodes thin out, with little leak

    def p_value(self, looks: float) -> float:
        """Return the p-value of one split among so many that were looked at."""
        return min(1.0, max(self.random, looks * self.continuum))


def split_evidence(
    boundaries: Boundaries, persistence: float | None = None, *, top: bool = True
) -> Evidence:
    """Weigh all the communities that are split off their parents, together.

    ``top`` says that the network is a whole component, and not a community of one.
    """
    if is_random(boundaries):
        return Evidence(1.0, 1.0, valleys=False)
    which = boundaries.split_off
    surprise, entropy = boundaries.surprise[0][which].sum(), boundaries.entropy[which].sum()
    if persistence is not None and _plainly_chance(boundaries, which, persistence):
        return Evidence(float(random_p_value(surprise, entropy)), 1.0, valleys=False)
    shape = mean_shape(boundaries, which)
    leak = boundaries.leak[which].sum()
    step = 1.0
    torn, wavering = boundaries.torn[which].sum(), boundaries.wavering[which].sum()
    # On a slope, as many nodes are torn as waver, however much else leaks.
    if surprise >= STEP_REDUNDANCY * entropy and torn <= SLOPE * wavering + FEW_TORN:
        # Where all pairs have a weight, a loosely knit community's leak is mostly background.
        faded = shape.knit < EVENLY_KNIT and boundaries.density[which].mean() > COMPLETE
        step = ndtr(-_step_score(torn, leak * (FOREGROUND if faded else 1), shape))
    if _independent(boundaries, which, shape, leak, top):
        # Small communities gain the most from the odd triangle.
        margin = REDUNDANCY + (2 / shape.thickness if shape.thickness >= MANY_LINKS else 0)
        step = min(step, random_p_value(surprise / margin, entropy))
    score = _valley_score(shape)
    # With negative weights even noise keeps a partition down to the lowest resolution.
    solid = shape.knit >= CLIQUE_KNIT and shape.retention >= SOLID
    if persistence is not None and (solid or not boundaries.signed):
        life = _life_score(persistence, shape)
        # A valley counts for less where its partition is more fleeting than a continuum's.
        score += min(life, 0)
        bounded = boundaries.signed or shape.retention < LEAKY or shape.thickness >= MANY_LINKS
        if bounded and surprise >= LIFE_REDUNDANCY * entropy and life > score:
            local = _without_shortcuts(boundaries, which, shape)
            score = max(score, _life_score(persistence, local))
    valleys = shape.retention >= SEALED
    if valleys and ratio(boundaries.cut, boundaries.link)[which].sum() >= 4 * MANY_LINKS:
        valleys = step > ABRUPT and boundaries.bundling(which) > 2 * BUNDLING
    return Evidence(
        float(random_p_value(surprise, entropy)), float(min(step, ndtr(-score))), bool(valleys)
    )


def is_random(boundaries: Boundaries) -> bool:
    """Whether a split is no more surprising than a random graph's, or is much made of shards."""
    which, size, concerned = boundaries.split_off, boundaries.size, boundaries.concerned
    # Strong communities must not carry the shattered pieces of a random part.
    shattered = size[concerned & (is_shard(boundaries) | (size < LEAST_SIZE))].sum()
    return bool(
        boundaries.surprise[0][which].sum() <= boundaries.entropy[which].sum()
        or shattered > MOST_SHARDS * size[concerned].sum()
    )


def single_p_values(
    boundaries: Boundaries, which: Indices, looks: float, background: float
) -> Floats:
    """Weigh each of some communities against the rest of its parent, by the same tests.

    In each of ``looks`` partitions, as many communities were seen as would fill the parent. A small
    one has too few nodes to count the torn. It can instead stand out from the ``background``.
    """
    size, nodes = boundaries.size[which], boundaries.in_parent(boundaries.size)[which]
    surprise, entropy = _alone(boundaries, which)
    entropy += math.log(looks)
    p_values = random_p_value(surprise, entropy)
    hopeful = np.flatnonzero(p_values < 1)
    shape = shapes_of(boundaries, which[hopeful])
    score = np.where(shape.thickness >= LEAST_LINKS, _valley_score(shape), 0)
    if background <= NEARLY_RANDOM:
        torn, leak = boundaries.torn[which[hopeful]], boundaries.leak[which[hopeful]]
        score = np.maximum(score, _step_score(torn, leak, shape))
    continuum = ndtr(-score / TAIL) * looks * (nodes / size)[hopeful]
    p_values[hopeful] = np.clip(continuum, p_values[hopeful], 1)
    outlier = (size <= np.minimum(MOST_OUTLIER, nodes / 4)) & (
        boundaries.retention[which] >= COHESIVE
    )
    # A small, sparse parent shows too little of its background.
    outlier &= (background <= NEARLY_RANDOM) & (
        (nodes >= SMALL_GRAPH) | (boundaries.density[which] > DENSE)
    )
    outlying = random_p_value(surprise / max(REDUNDANCY, OUTLYING * background), entropy)
    return np.where(outlier, np.minimum(p_values, outlying), p_values)


def background_of(boundaries: Boundaries) -> float:
    """Return the surprise over the entropy at the median node. Large communities count as 0."""
    which = boundaries.split_off
    ratios = np.zeros(len(boundaries.size))
    ratios[which] = np.divide(*_alone(boundaries, which)) * (boundaries.share[which] < SHARD_SHARE)
    return float(np.median(ratios.take(boundaries.labels)))


def is_shard(boundaries: Boundaries) -> Mask:
    """Mark the small communities that are no more surprising than a random graph's."""
    return (boundaries.surprise[0] < boundaries.entropy) & (boundaries.share < SHARD_SHARE)


def _alone(boundaries: Boundaries, which: Indices) -> tuple[Floats, Floats]:
    """Return the surprise and the entropy of parting each community from the rest."""
    size, nodes = boundaries.size[which], boundaries.in_parent(boundaries.size)[which]
    entropy = gammaln(nodes + 1) - gammaln(size + 1) - gammaln(nodes - size + 1) + np.log(nodes)
    return np.add(*boundaries.surprise)[which], entropy


def plausible(boundaries: Boundaries, which: Indices) -> Mask:
    """Mark the communities that look unlike a piece of a continuum, without proving it alone."""
    looks_real = boundaries.torn[which] <= TORN_RATE * boundaries.leak[which]
    sealed = np.flatnonzero(boundaries.retention[which] >= LEAKY)
    shape = shapes_of(boundaries, which[sealed])
    # Where little leaks, the few nodes on the boundary may all be firm by chance.
    looks_real[sealed] &= shape.knit >= WELL_KNIT
    looks_real[sealed] |= _valley_score(shape) >= PLAUSIBLE
    return looks_real


def random_p_value(surprise: Any, entropy: Any) -> Any:
    """Bound the chance that any partition with these sizes is as surprising in a random graph."""
    return np.exp(np.minimum(entropy - surprise, 0.0))


def _valley_score(shape: Shape) -> Any:
    """Return by how many standard deviations the cuts are deeper than a continuum's."""
    # A chain of clumps looks well knit from within each clump, but few links hold it together.
    thinness = np.maximum(shape.thinness, FEW_LINKS / np.maximum(shape.thickness, FEW_LINKS))
    mean = DEPTH_MEAN[0] + DEPTH_MEAN[1] * thinness
    spread = DEPTH_SPREAD[0] + DEPTH_SPREAD[1] * shape.thinness
    return (shape.depth - mean) / np.hypot(spread * math.sqrt(2 / shape.number), DEPTH_DRIFT)


def _step_score(torn: Any, leak: Any, shape: Shape) -> Any:
    """Return by how many standard deviations fewer nodes are torn than in a continuum.

    Where communities are loosely knit, most of the leak may be shortcuts, which tear no node.
    Where they are faint, the search has much noise in which to find each node a firm place.
    """
    rate = TORN_RATE * np.minimum((1 + 2 * shape.retention / FAINT) / 3, 1.0)
    expected = np.sqrt(rate * leak * np.minimum(shape.knit / WELL_KNIT, 1.0))
    return 2 * (expected - np.sqrt(torn + 0.5)) / np.hypot(1, TORN_DRIFT * expected)


def _life_score(persistence: float, shape: Shape) -> float:
    """Return by how many standard deviations the partition outlasts a continuum's."""
    mean, drift = (base + slope * shape.retention**2 for base, slope in (LIFE_MEAN, LIFE_DRIFT))
    spread = (LIFE_SPREAD[0] + LIFE_SPREAD[1] * shape.thinness) / math.sqrt(shape.number)
    return (math.log(persistence) - mean) / math.hypot(spread, drift)


def _plainly_chance(boundaries: Boundaries, which: Indices, persistence: float) -> bool:
    """Whether many leaky communities fail every sign that needs no rivals, which are dear."""
    if len(which) < MANY_COMMUNITIES or boundaries.signed:
        return False
    retention = np.average(boundaries.retention[which], weights=boundaries.volume[which])
    leak, kindest = boundaries.leak[which].sum(), Shape(len(which), 0.0, 1.0, math.inf, retention)
    return bool(
        retention < SEALED
        and boundaries.torn[which].sum() > TORN_RATE * leak
        and _life_score(persistence, kindest) < 1
        and _bundled(boundaries, which, leak)
    )


def _without_shortcuts(boundaries: Boundaries, which: Indices, shape: Shape) -> Shape:
    """Return the shape with only the leak that comes in bundles. Shortcuts shorten no life."""
    if boundaries.signed or not shape.retention:
        return shape
    bundled = float(np.clip(boundaries.bundling(which) / ALL_BUNDLED, 0, 1)) ** 2
    retention = shape.retention / (shape.retention + bundled * (1 - shape.retention))
    return shape._replace(retention=retention)


def _independent(
    boundaries: Boundaries, which: Indices, shape: Shape, leak: float, top: bool
) -> bool:
    """Whether the boundaries show no local structure, so that a random graph is their continuum."""
    few = top and len(boundaries.labels) <= SMALL_GRAPH and not boundaries.parent.any()
    # A lattice has no triangles to bundle its links, but its paths are long.
    few = few and shape.knit >= LEAST_KNIT
    few = few and (shape.knit >= CLIQUE_KNIT or boundaries.remoteness() <= SMALL_WORLD)
    return bool(
        (few or (shape.thickness >= MANY_LINKS and shape.knit >= THICK_KNIT))
        and np.average(boundaries.density[which], weights=boundaries.size[which]) <= SPARSE
        and not _bundled(boundaries, which, leak)
    )


def _bundled(boundaries: Boundaries, which: Indices, leak: float) -> bool:
    """Whether the links that cross come in bundles more than independent ones would."""
    return boundaries.bundling(which) > BUNDLING + BUNDLING_NOISE / math.sqrt(1 + leak)
