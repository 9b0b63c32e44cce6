"""The result of the search for real scales."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self, overload

import numpy as np

from ..execution import archive
from ..kernels.arrays import Floats
from ..verdict.boundaries import LEAST_SIZE
from ..verdict.components import Verdict
from ..verdict.ladder import Finding
from . import files, hierarchy, plots, stored_verdict
from .levels import Levels
from .partition import Native, Partition
from .profile import Profile, RangedPartition
from .scored_graph import ScoredGraph
from .tables import counted, data_frame, text_table
from .verdict_plot import draw_verdict

COLUMNS = [
    "n_communities",
    "n_real",
    "value",
    "low",
    "high",
    "persistence",
    "stability",
    "p_value",
    "score",
]


class Scale(RangedPartition[Native]):
    """A range of γ or r in which the graph has real communities, or a candidate for one.

    Attributes
    ----------
    low, high : float
        The range.
    value : float
        The γ or r to use.
    n_communities : int
    n_real : int
        The communities of three nodes or more, which leaves out isolated nodes and strays.
    persistence : float
        The width of the range, as the ratio of its ends in γ or in ``1 + r / mean strength``.
    p_value : float
        Against a random graph and a continuum, allowing for the choice among candidates.
    score : float
        What ranks the scales: the decades that the range spans, up to 1.
    reason : str or None
        Why a candidate is no scale.
    """

    def __init__(self, graph: ScoredGraph, finding: Finding) -> None:
        super().__init__(graph, finding.labels, finding.low, finding.high, finding.value)
        self._finding = finding
        self.n_real = int(np.count_nonzero(np.bincount(finding.labels) >= LEAST_SIZE))
        self.persistence, self.p_value = finding.persistence, finding.p_value
        self.score, self.reason = finding.score, finding.reason

    @cached_property
    def stability(self) -> float:
        """The mean adjusted Rand index between this partition and independent runs."""
        return self._finding.stability()

    @cached_property
    def confidence(self) -> Floats:
        """For each node in the graph's order, how firmly it belongs where it is, from 0 to 1."""
        return self._graph.host.shaped(self._confidence)

    @cached_property
    def _confidence(self) -> Floats:
        return self._finding.confidence()


class Scales(Levels, Sequence[Scale[Native]]):
    """A sequence of :class:`Scale`, from coarse to fine; see :func:`find_scales`.

    Attributes
    ----------
    best : Scale or None
        The one with the highest ``score``; a tie goes to the finer.
    candidates : list of Scale
        The persistent ranges that did not pass, the strongest first, each with its ``reason``.
    reason : str or None
        Why there is no scale.
    profile : Profile
        The sweep behind the scales.
    """

    def __init__(self, verdict: Verdict, profile: Profile[Native], reason: str | None) -> None:
        self._scales: list[Scale[Native]] = [Scale(profile._graph, one) for one in verdict.scales]
        self.candidates: list[Scale[Native]] = [
            Scale(profile._graph, one) for one in verdict.candidates
        ]
        self.best = max(reversed(self._scales), key=lambda scale: scale.score, default=None)
        self.profile, self.reason, self._graph = profile, reason, profile._graph

    @classmethod
    def of(
        cls, verdict: Verdict, profile: Profile[Native], bounds: tuple[float, float] | None
    ) -> Self:
        """Return the part of a verdict that lies within some bounds."""
        method = profile._graph.method
        shown = verdict if bounds is None else verdict.within(method, *bounds)
        if shown.scales:
            reason = None
        elif verdict.scales:
            reason = "the graph's scales lie outside the bounds"
        elif shown.candidates:
            strongest: Scale[Native] = Scale(profile._graph, shown.candidates[0])
            reason = (
                f"the strongest candidate has {strongest.n_real} communities for {method.symbol} "
                f"from {strongest.low:.3g} to {strongest.high:.3g}, but {strongest.reason}"
            )
        elif len(method.network.links.indices):
            reason = "no partition persists between the connected components and near singletons"
        else:
            reason = "no edge joins two nodes"
        return cls(shown, profile, reason)

    @overload
    def __getitem__(self, index: int) -> Scale[Native]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Scale[Native]]: ...
    def __getitem__(self, index: int | slice) -> Scale[Native] | list[Scale[Native]]:
        return self._scales[index]

    def __len__(self) -> int:
        return len(self._scales)

    def _levels(self) -> list[Partition[Any]]:
        return list(self._scales)

    def save(self, path: archive.PathLike) -> None:
        """Write the scales, the candidates and the profile to one file, which holds no pickle."""
        everything, n = [*self, *self.candidates], self._graph.method.network.n
        header, arrays, by_node = stored_verdict.packed(everything, n)
        bounds, plateaus = self.profile._arrays()
        header["reason"] = self.reason
        files.save(path, "verdict", self._graph, header, arrays | bounds, by_node | plateaus)

    @classmethod
    def load(cls, path: archive.PathLike, G: Any, *, weight: Any = ...) -> "Scales[Any]":
        """Read the saved scales of ``G``, as :meth:`Profile.load` reads a profile."""
        saved = files.SavedResult(path, "verdict", G, weight)
        with archive.parsing(path, "verdict"):
            profile = Profile._restored(saved)
            return Scales(stored_verdict.unpacked(saved), profile, saved.header["reason"])

    def hierarchy(self) -> Any:
        """Return a NetworkX ``DiGraph`` of the communities across the scales.

        Node ``(s, c)`` is community ``c`` of scale ``s``, with the attributes ``scale`` and
        ``size``. An edge leads to each community of the next finer scale that shares nodes
        with it, and its ``weight`` is their number.
        """
        return hierarchy.community_graph([self._graph.numbered(scale._labels) for scale in self])

    def to_pandas(self) -> Any:
        """Return a table with a row for each scale."""
        return data_frame(self, COLUMNS).assign(best=[scale is self.best for scale in self])

    def plot(self, ax: Any = None) -> Any:
        """Draw the profile with its scales and strongest candidates, and return the axes."""
        return draw_verdict(self.profile, self._scales, self.best, self.candidates, ax)

    def plot_hierarchy(self, ax: Any = None) -> Any:
        """Draw how communities split from scale to scale, and return the Matplotlib axes."""
        symbol = self._graph.method.symbol
        names = [
            f"{scale.n_communities:,} communities\n{symbol} = {scale.value:.3g}"
            + f"\n(the {hierarchy.MOST_DRAWN} largest)"
            * (scale.n_communities > hierarchy.MOST_DRAWN)
            for scale in self
        ]
        return hierarchy.draw(self.hierarchy(), names, plots.axes(ax, (8.0, 1.4 + 1.1 * len(self))))

    def __repr__(self) -> str:
        method = self._graph.method
        if self.best is None:
            return f"No {method.name.upper()} scale: {self.reason}."
        header, *rows = text_table(
            self, COLUMNS, stability=".2f", p_value=".1g", score=".2f"
        ).splitlines()
        rows[self.index(self.best)] += "  <- best"
        title = f"{counted(len(self), method.name.upper() + ' scale')}, by {method.symbol}"
        return "\n".join([title, header, *rows])
