"""The result of the search for real scales."""

from collections.abc import Sequence
from typing import Any, overload

from ..kernels.arrays import Floats, Indices
from ..verdict.persistence import Place
from . import hierarchy, plots
from .profile import Native, Profile, RangedPartition
from .scored_graph import ScoredGraph
from .tables import counted, data_frame, text_table

COLUMNS = ["n_communities", "value", "low", "high", "persistence", "stability", "p_value"]


class Scale(RangedPartition[Native]):
    """A range of γ or r in which the graph has real communities.

    Attributes
    ----------
    low, high : float
        The range.
    value : float
        The γ or r to use.
    n_communities : int
    persistence : float
        The width of the range, as the ratio of its ends in γ or in ``1 + r / mean strength``.
    stability : float
        The mean adjusted Rand index between this partition and independent runs.
    p_value : float
        Against rewired graphs, allowing for the choice among resolutions.
    confidence : array
        For each node in the graph's order, how firmly it belongs where it is, from 0 to 1.
    """

    def __init__(
        self,
        graph: ScoredGraph,
        labels: Indices,
        place: Place,
        stability: float,
        p_value: float,
        confidence: Floats,
    ) -> None:
        super().__init__(graph, labels, place.low, place.high, place.value)
        self.persistence, self.stability, self.p_value = place.persistence, stability, p_value
        self.confidence = confidence


class Scales(Sequence[Scale[Native]]):
    """A sequence of :class:`Scale`, from coarse to fine; see :func:`find_scales`.

    Attributes
    ----------
    best : Scale or None
        The one whose partition changes least over the widest range.
    profile : Profile
        The sweep behind the scales.
    """

    def __init__(
        self, strongest_first: list[Scale[Native]], profile: Profile[Native], reason: str
    ) -> None:
        self._scales = sorted(strongest_first, key=lambda scale: scale.value)
        self.best = strongest_first[0] if strongest_first else None
        self.profile, self._reason = profile, reason

    @overload
    def __getitem__(self, index: int) -> Scale[Native]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Scale[Native]]: ...
    def __getitem__(self, index: int | slice) -> Scale[Native] | list[Scale[Native]]:
        return self._scales[index]

    def __len__(self) -> int:
        return len(self._scales)

    def hierarchy(self) -> Any:
        """Return a NetworkX ``DiGraph`` of the communities across the scales.

        Node ``(s, c)`` is community ``c`` of scale ``s``, with the attributes ``scale`` and
        ``size``. An edge leads to each community of the next finer scale that shares nodes
        with it, and its ``weight`` is their number.
        """
        return hierarchy.community_graph([scale.membership for scale in self])

    def to_pandas(self) -> Any:
        """Return a table with a row for each scale."""
        return data_frame(self, COLUMNS).assign(best=[scale is self.best for scale in self])

    def plot(self, ax: Any = None) -> Any:
        """Draw the profile with the scales shaded, and return the Matplotlib axes."""
        ax = self.profile.plot(ax)
        for scale in self:
            plots.shade(ax, scale.low, scale.high, scale.n_communities, best=scale is self.best)
        return ax

    def plot_hierarchy(self, ax: Any = None) -> Any:
        """Draw how communities split from scale to scale, and return the Matplotlib axes."""
        symbol = self.profile._graph.method.symbol
        names = [
            f"{scale.n_communities} communities\n{symbol} = {scale.value:.3g}" for scale in self
        ]
        return hierarchy.draw(self.hierarchy(), names, plots.axes(ax, (8.0, 1.4 + 1.1 * len(self))))

    def __repr__(self) -> str:
        method = self.profile._graph.method
        if self.best is None:
            return f"No {method.name.upper()} scale: {self._reason}."
        header, *rows = text_table(self, COLUMNS).splitlines()
        rows[self.index(self.best)] += "  <- best"
        title = f"{counted(len(self), method.name.upper() + ' scale')}, by {method.symbol}"
        return "\n".join([title, header, *rows])
