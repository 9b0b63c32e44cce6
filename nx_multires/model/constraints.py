"""What a partition must satisfy."""

from dataclasses import dataclass

import numpy as np

from ..kernels.arrays import Indices, Mask


@dataclass(frozen=True)
class Constraints:
    """The constraints on one search. Making the record refuses those that conflict."""

    initial: Indices | None = None  # where to start
    fixed: Mask | None = None  # the nodes that keep their grouping in ``initial``
    max_communities: int | None = None

    def __post_init__(self) -> None:
        if self.fixed is None or not self.fixed.any():
            return
        if self.initial is None:
            raise ValueError("fixed needs initial, the partition whose grouping it holds")
        apart = len(np.unique(self.initial[self.fixed]))
        if self.max_communities is not None and apart > self.max_communities:
            raise ValueError(
                f"the fixed nodes lie in {apart} communities, more than "
                f"max_communities={self.max_communities}"
            )
