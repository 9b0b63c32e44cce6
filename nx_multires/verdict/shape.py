"""The shape of some communities, as their rival cuts show it."""

import math
from typing import NamedTuple

import numpy as np

from ..kernels.arrays import Indices
from .boundaries import Boundaries, ratio

MOST_SAMPLED = 200  # communities that stand for a larger number
SCATTER = 0.7  # by how much the mean depth of real communities may exceed the lower quartile
THINNEST = 1.5


class Shape(NamedTuple):
    """What their rival cuts say of some communities, on average."""

    number: float  # of equal communities that would say as much
    depth: float  # of the cut below its rivals, in standard deviations of a rival
    knit: float
    thickness: float  # the independent links that a rival cuts anew
    retention: float

    @property
    def thinness(self) -> float:
        """0 where no inner cut is cheap, and 1 where one costs a tenth of a random one."""
        return min(-math.log10(max(self.knit, 1e-9)), THINNEST)


def shape_of(boundaries: Boundaries, which: Indices) -> Shape:
    """Measure some communities, or a sample if they are many."""
    if len(which) > MOST_SAMPLED:
        spaced = np.linspace(0, len(which) - 1, MOST_SAMPLED).astype(int)
        which = which[np.argsort(boundaries.volume[which], kind="stable")[spaced]]
    weight = (boundaries.volume * (1 - boundaries.share))[which]
    if not weight.any():  # Only negative weights part them.
        return Shape(2.0, 0.0, 1.0, math.inf, 0.0)
    weight /= weight.sum()
    rivals, cut = boundaries.rivals(which), boundaries.cut[which]
    grain = np.maximum(rivals.clump, boundaries.link[which])
    depth = ratio(np.sqrt(rivals.cut) - np.sqrt(cut), np.sqrt(grain / 2))
    # Deep communities must not carry shallow ones that hold a quarter of the nodes.
    order = np.argsort(depth)
    nodes = (boundaries.size[which] * (1 - boundaries.share[which]))[order].cumsum()
    quartile = depth[order[np.searchsorted(nodes, nodes[-1] / 4)]]
    depth = np.full_like(depth, min(weight @ depth, quartile + SCATTER))
    columns = depth, rivals.knit, ratio(rivals.cut - cut / 2, grain), boundaries.retention[which]
    return Shape(max(1 / float(weight @ weight), 2.0), *(np.array(columns) @ weight).tolist())
