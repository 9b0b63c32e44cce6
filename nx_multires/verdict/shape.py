"""The shape of some communities, as their rival cuts show it."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..kernels.arrays import Indices
from .boundaries import Boundaries, ratio

MOST_SAMPLED = 200  # communities that stand for a larger number
SCATTER = 0.7  # by how much the mean depth of real communities may exceed the lower quartile
THINNEST = 1.5


class Shape(NamedTuple):
    """What their rival cuts say of some communities: arrays by community, or their means."""

    number: Any  # of equal communities that would say as much
    depth: Any  # of the cut below its rivals, in standard deviations of a rival
    knit: Any
    thickness: Any  # the independent links that a rival cuts anew
    retention: Any

    @property
    def thinness(self) -> Any:
        """0 where no inner cut is cheap, and 1 where one costs a tenth of a random one."""
        return np.minimum(-np.log10(np.maximum(self.knit, 1e-9)), THINNEST)


def shapes_of(boundaries: Boundaries, which: Indices) -> Shape:
    """Measure each of some communities. Its boundary has two sides, so it counts as two."""
    rivals, cut = boundaries.rivals.of(which), boundaries.cut[which]
    grain = np.maximum(rivals.clump, boundaries.link[which])
    depth = ratio(np.sqrt(rivals.cut) - np.sqrt(cut), np.sqrt(grain / 2))
    return Shape(
        2.0, depth, rivals.knit, ratio(rivals.cut - cut / 2, grain), boundaries.retention[which]
    )


def mean_shape(boundaries: Boundaries, which: Indices) -> Shape:
    """Measure some communities together, through a sample if they are many."""
    if len(which) > MOST_SAMPLED:
        spaced = np.linspace(0, len(which) - 1, MOST_SAMPLED).astype(int)
        which = which[np.argsort(boundaries.volume[which], kind="stable")[spaced]]
    weight = (boundaries.volume * (1 - boundaries.share))[which]
    if not weight.any():  # Only negative weights part them.
        return Shape(2.0, 0.0, 1.0, math.inf, 0.0)
    weight /= weight.sum()
    each = shapes_of(boundaries, which)
    depth, *others = np.array(each[1:]) @ weight
    # Deep communities must not carry shallow ones that hold a quarter of the nodes.
    order = np.argsort(each.depth)
    nodes = (boundaries.size * (1 - boundaries.share))[which[order]].cumsum()
    quartile = each.depth[order[np.searchsorted(nodes, nodes[-1] / 4)]]
    return Shape(max(1 / (weight @ weight), 2.0), min(depth, quartile + SCATTER), *others)
