"""What a partition must satisfy."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..kernels.arrays import SLACK, Floats, Indices, Mask
from .labels import renumbered


@dataclass(frozen=True)
class Constraints:
    """The constraints on one search."""

    initial: Indices | None = None  # where to start
    fixed: Mask | None = None  # the nodes that keep their grouping in ``initial``
    max_communities: int | None = None
    min_size: float | None = None
    max_size: float | None = None
    node_size: Floats | None = None

    def sizes(self, n: int) -> Floats | None:
        """Return the sizes of the nodes, if the sizes of communities are limited."""
        if self.min_size is None and self.max_size is None:
            return None
        return np.ones(n) if self.node_size is None else self.node_size

    def check(self, nodes: Sequence[Hashable]) -> None:
        """Refuse constraints that conflict, where arithmetic shows it."""
        sizes, held = self.sizes(len(nodes)), np.zeros(0)
        if self.fixed is not None and self.fixed.any():
            if self.initial is None:
                raise ValueError("fixed needs initial, the partition whose grouping it holds")
            weights = None if sizes is None else sizes[self.fixed]
            held = np.bincount(renumbered(self.initial[self.fixed]), weights).astype(float)
        if len(held) > (self.max_communities or len(nodes)):
            raise ValueError(
                f"the fixed nodes lie in {len(held)} communities, more than "
                f"max_communities={self.max_communities}"
            )
        if sizes is not None and len(nodes):
            self._check_sizes(nodes, sizes, held)

    def _check_sizes(self, nodes: Sequence[Hashable], sizes: Floats, held: Floats) -> None:
        least, most, total = self.min_size or 0, self.max_size or math.inf, float(sizes.sum())
        if least > most:
            raise ValueError(f"min_size={least:g} is above max_size={most:g}")
        for what, size in (
            (f"node {nodes[int(sizes.argmax())]!r} has", sizes.max()),
            ("a group of fixed nodes has", held.max(initial=0)),
        ):
            if size > most * (1 + SLACK):
                raise ValueError(f"{what} the size {size:g}, above max_size={most:g}")
        fewest, room = community_counts(sizes, least, most)
        if room < max(len(held), 1):
            need = f"the {len(held)} groups of fixed nodes" if len(held) > 1 else "one community"
            raise ValueError(
                f"the nodes' sizes sum to {total:g}, too little for {need} at min_size={least:g}"
            )
        if fewest > (self.max_communities or len(nodes)):
            raise ValueError(
                f"the nodes' sizes sum to {total:g}, more than max_communities="
                f"{self.max_communities} can hold at max_size={most:g}"
            )
        if fewest > room:
            raise ValueError(
                f"the nodes' sizes sum to {total:g}, which no number of communities from "
                f"min_size={least:g} to max_size={most:g} does"
            )


def community_counts(sizes: Floats, least: float, most: float) -> tuple[int, int]:
    """Return the fewest and the most communities that the sum of some sizes allows."""
    if (sizes == np.round(sizes)).all():
        least, most = math.ceil(least), float(np.floor(most))
    total = float(sizes.sum())
    fewest = max(math.ceil(total / most * (1 - SLACK)), 1) if total else 1
    return fewest, min(math.floor(total / least * (1 + SLACK)), len(sizes)) if least else len(sizes)
