"""The result of a sweep."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..execution import archive
from ..kernels.arrays import Indices
from ..sweeps.envelope import middle, piece_at
from . import files, plots
from .partition import Native, Partition
from .scored_graph import ScoredGraph
from .tables import counted, data_frame, text_table

SHOWN = 8  # plateaus in a repr


class RangedPartition(Partition[Native]):
    """A partition that holds over a range of γ or r."""

    def __init__(
        self, graph: ScoredGraph, labels: Indices, low: float, high: float, value: float
    ) -> None:
        super().__init__(graph, labels, value)
        self.low, self.high, self.value = low, high, value

    @cached_property
    def _summary(self) -> NDArray[np.float64]:
        return self._graph.method.summary(self._labels)

    def quality(self, value: float) -> float:
        """Return the partition's quality at any γ or r."""
        method = self._graph.method
        return method.quality(self._summary, method.checked(value))

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: {self.n_communities} communities for "
            f"{self._graph.method.symbol} from {self.low:.4g} to {self.high:.4g}>"
        )


class Plateau(RangedPartition[Native]):
    """The range in which one partition is the best of all that a sweep found.

    Attributes
    ----------
    low, high : float
        The range.
    value : float
        A γ or r in the middle of it.
    n_communities : int
    width : float
        The ratio of the range's ends, in γ or in ``1 + r / mean strength``.
    """

    def __init__(self, graph: ScoredGraph, labels: Indices, low: float, high: float) -> None:
        super().__init__(graph, labels, low, high, middle(graph.method, low, high))
        self.width = graph.method.ratio(low, high)


class Profile(Generic[Native]):
    """The best partition found at every resolution; see :func:`sweep`.

    Attributes
    ----------
    plateaus : list of Plateau
        In ascending order. They tile the range with no gap.
    """

    def __init__(
        self, graph: ScoredGraph, breakpoints: list[float], partitions: Sequence[Indices]
    ) -> None:
        self._graph, self._breakpoints = graph, breakpoints
        self.plateaus: list[Plateau[Native]] = [
            Plateau(graph, labels, *ends)
            for labels, ends in zip(partitions, pairwise(breakpoints), strict=True)
        ]

    def at(self, value: float) -> Plateau[Native]:
        """Return the plateau that holds a γ or r. A shared bound belongs to the upper one."""
        method, low, high = self._graph.method, self._breakpoints[0], self._breakpoints[-1]
        value = checks.finite(method.parameter, value)
        # A grid made for the same bounds may overshoot them by rounding.
        if not low - 1e-12 * abs(low) <= value <= high + 1e-12 * abs(high):
            raise ValueError(
                f"{method.symbol} = {value} is outside the range swept, {low} to {high}; "
                "sweep again with other bounds"
            )
        return self.plateaus[piece_at(self._breakpoints, value)]

    def with_count(self, k: int) -> Plateau[Native]:
        """Return the widest plateau with ``k`` communities, or raise ``LookupError``."""
        k = checks.count("k", k, least=0)
        if matches := [plateau for plateau in self.plateaus if plateau.n_communities == k]:
            return max(matches, key=lambda plateau: plateau.width)
        counts = sorted({plateau.n_communities for plateau in self.plateaus})
        nearest = [count for count in counts if count < k][-1:] + [
            count for count in counts if count > k
        ][:1]
        raise LookupError(
            f"no plateau has {k} communities; the nearest counts are "
            f"{' and '.join(map(str, nearest))}. For exactly {k}, call k_communities(G, {k})"
        )

    def to_pandas(self) -> Any:
        """Return a table with a row for each plateau; ``quality`` is that at ``value``."""
        table = data_frame(self.plateaus, ["low", "high", "value", "width", "n_communities"])
        return table.assign(quality=[plateau.quality(plateau.value) for plateau in self.plateaus])

    def plot(self, ax: Any = None) -> Any:
        """Draw the number of communities against γ or r, and return the Matplotlib axes."""
        counts = [plateau.n_communities for plateau in self.plateaus]
        ends = self._breakpoints[0], self._breakpoints[-1]
        return plots.profile(self._graph.method, self._breakpoints, counts, ends, ax)

    def save(self, path: archive.PathLike) -> None:
        """Write the profile to one file, which holds no pickle and not the graph."""
        files.save(path, "profile", self._graph, {}, *self._arrays())

    def _arrays(self) -> tuple[archive.Arrays, archive.Arrays]:
        labels = archive.narrowed(np.array([plateau._labels for plateau in self.plateaus]))
        return {"bounds": np.array(self._breakpoints)}, {"labels": labels}

    @classmethod
    def load(cls, path: archive.PathLike, G: Any, *, weight: Any = ...) -> "Profile[Any]":
        """Read a saved profile of ``G``, which may now be in another host.

        ``G`` must have the same edges and weights as the graph that was swept. Its nodes may be in
        another order if their names are text or integers. Its weights are read as they were then,
        unless ``weight`` says otherwise.

        Raises
        ------
        ValueError
            If the file is for another graph or other weights, is newer, or is damaged.
        """
        saved = files.SavedResult(path, "profile", G, weight)
        with archive.parsing(path, "profile"):
            return cls._restored(saved)

    @classmethod
    def _restored(cls, saved: files.SavedResult) -> "Profile[Any]":
        breakpoints = list(map(saved.graph.method.checked, saved.arrays["bounds"].tolist()))
        if len(breakpoints) < 2 or breakpoints != sorted(breakpoints):
            raise ValueError("the bounds do not rise")
        return cls(saved.graph, breakpoints, saved.partitions("labels", len(breakpoints) - 1))

    def __repr__(self) -> str:
        method, plateaus = self._graph.method, self.plateaus
        widest = sorted(
            sorted(plateaus, key=lambda plateau: -plateau.width)[:SHOWN],
            key=lambda plateau: plateau.low,
        )
        title = (
            f"{method.name.upper()} profile: {counted(len(plateaus), 'plateau')} for "
            f"{method.symbol} from {self._breakpoints[0]:.4g} to {self._breakpoints[-1]:.4g}"
            f"{', the widest being' * (len(plateaus) > SHOWN)}"
        )
        return f"{title}\n{text_table(widest, ['n_communities', 'low', 'high', 'width'])}"
