"""The result of a sweep."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core import checks
from ..core.kernels.records import Indices
from ..core.labels import largest_first
from ..hosts.reading import Reading
from ..tables import counted, data_frame, text_table
from . import archive, plots
from .envelope import middle, piece_at

SHOWN = 8  # plateaus in a repr


class RangedPartition:
    """A partition that holds over a range of γ or r."""

    def __init__(
        self, reading: Reading, labels: Indices, low: float, high: float, value: float
    ) -> None:
        self._reading, self._labels = reading, labels
        self.low, self.high, self.value = low, high, value
        self.n_communities = int(labels.max()) + 1 if len(labels) else 0

    @cached_property
    def membership(self) -> NDArray[np.int64]:
        """Each node's community, in the graph's node order; 0 is the largest."""
        return largest_first(self._labels)

    @cached_property
    def communities(self) -> Any:
        """The partition as the host's own kind of result, built on first use."""
        return self._reading.native(largest_first(self._labels), self.value)

    @cached_property
    def _summary(self) -> NDArray[np.float64]:
        return self._reading.method.summary(self._labels)

    def quality(self, value: float) -> float:
        """Return the partition's quality at any γ or r."""
        method = self._reading.method
        return method.quality(self._summary, method.checked(value))

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: {self.n_communities} communities for "
            f"{self._reading.method.symbol} from {self.low:.4g} to {self.high:.4g}>"
        )


class Plateau(RangedPartition):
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

    def __init__(self, reading: Reading, labels: Indices, low: float, high: float) -> None:
        super().__init__(reading, labels, low, high, middle(reading.method, low, high))
        bottom, top = reading.method.zoom(low), reading.method.zoom(high)
        self.width: float = top / bottom if bottom else math.inf


class Profile:
    """The best partition found at every resolution; see :func:`sweep`.

    Attributes
    ----------
    plateaus : list of Plateau
        In ascending order. They tile the range with no gap.
    """

    def __init__(self, reading: Reading, edges: list[float], partitions: Sequence[Indices]) -> None:
        self._reading, self._edges = reading, edges
        self.plateaus = [
            Plateau(reading, labels, *ends)
            for labels, ends in zip(partitions, pairwise(edges), strict=True)
        ]

    def at(self, value: float) -> Plateau:
        """Return the plateau that holds a γ or r. A shared bound belongs to the upper one."""
        method, low, high = self._reading.method, self._edges[0], self._edges[-1]
        value = checks.finite(method.parameter, value)
        # A grid made for the same bounds may overshoot them by rounding.
        if not low - 1e-12 * abs(low) <= value <= high + 1e-12 * abs(high):
            raise ValueError(
                f"{method.symbol} = {value} is outside the range swept, {low} to {high}; "
                "sweep again with other bounds"
            )
        return self.plateaus[piece_at(self._edges, value)]

    def with_count(self, k: int) -> Plateau:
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
            f"{' and '.join(map(str, nearest))}. To force at most {k}, pass max_communities "
            f"to {self._reading.method.name}_communities"
        )

    def to_pandas(self) -> Any:
        """Return a table with a row for each plateau; ``quality`` is that at ``value``."""
        table = data_frame(self.plateaus, ["low", "high", "value", "width", "n_communities"])
        return table.assign(quality=[plateau.quality(plateau.value) for plateau in self.plateaus])

    def plot(self, ax: Any = None) -> Any:
        """Draw the number of communities against γ or r, and return the Matplotlib axes."""
        counts = [plateau.n_communities for plateau in self.plateaus]
        return plots.profile(self._reading.method, self._edges, counts, ax)

    def save(self, path: archive.PathLike) -> None:
        """Write the profile to one file, which holds no pickle and not the graph."""
        host, method = self._reading
        header: dict[str, Any] = {
            "method": method.name,
            "null_model": method.null_model,
            "graph": archive.identity(method.network),
        }
        arrays: archive.Arrays = {
            "bounds": np.array(self._edges),
            "labels": archive.narrowed(np.array([plateau._labels for plateau in self.plateaus])),
        }
        if isinstance(host.weight, np.ndarray):
            arrays["weight"] = host.weight
        elif isinstance(host.weight, str | int | None):
            header["weight"] = host.weight
        archive.write(path, "profile", header, arrays)

    @classmethod
    def load(cls, path: archive.PathLike, G: Any, *, weight: Any = ...) -> "Profile":
        """Read a saved profile of ``G``, which may now be in another host.

        ``G`` must have the same node order, edges and weights as the graph that was swept.
        Its weights are read as they were then, unless ``weight`` says otherwise.

        Raises
        ------
        ValueError
            If the file is for another graph or other weights, is newer, or is damaged.
        """
        header, arrays = archive.read(path, "profile")
        try:
            method, null_model, graph = header["method"], header["null_model"], header["graph"]
            edges, labels = arrays["bounds"].tolist(), arrays["labels"].astype(np.uint32)
            if labels.shape != (len(edges) - 1, graph["nodes"]) or (labels >= graph["nodes"]).any():
                raise ValueError("the labels do not fit the bounds and the nodes")
        except (KeyError, TypeError, ValueError) as error:
            raise archive.damaged(path, "profile", repr(error)) from error
        if weight is ...:
            weight = arrays.get("weight", header.get("weight", "weight"))
        try:
            reading = Reading.of(G, weight, method, null_model)
        except ValueError as error:
            raise ValueError(
                f"{path} was made for another graph or other weights: {error}"
            ) from error
        archive.check_identity(path, graph, reading.method.network)
        return cls(reading, edges, list(labels))

    def __repr__(self) -> str:
        method, plateaus = self._reading.method, self.plateaus
        widest = sorted(
            sorted(plateaus, key=lambda plateau: -plateau.width)[:SHOWN],
            key=lambda plateau: plateau.low,
        )
        title = (
            f"{method.name.upper()} profile: {counted(len(plateaus), 'plateau')} for "
            f"{method.symbol} from {self._edges[0]:.4g} to {self._edges[-1]:.4g}"
            f"{', the widest being' * (len(plateaus) > SHOWN)}"
        )
        return f"{title}\n{text_table(widest, ['n_communities', 'low', 'high', 'width'])}"
