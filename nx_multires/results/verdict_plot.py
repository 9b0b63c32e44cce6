"""Scales and candidates, drawn on their profile."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..model.methods import Method
from . import plots
from .profile import Profile, RangedPartition

MOST_CANDIDATES = 3
SHATTERED = 0.8  # the share of the last count from which nothing more is learnt
LEAST_MARGIN = 1.5  # in the zoom, on each side of what is shown
LABEL_ROWS = 3


def draw_verdict(
    profile: Profile[Any],
    scales: Sequence[RangedPartition[Any]],
    best: RangedPartition[Any] | None,
    candidates: Sequence[RangedPartition[Any]],
    ax: Any,
) -> Any:
    """Shade each scale. A candidate is only a dotted line along the bottom."""
    method, counts = profile._graph.method, [plateau.n_communities for plateau in profile.plateaus]
    candidates = candidates[:MOST_CANDIDATES]
    shown = _eventful(method, profile._breakpoints, counts, [*scales, *candidates])
    ax = plots.profile(method, profile._breakpoints, counts, shown, ax)
    ax.set_ylim(ax.get_ylim())
    along, free_from = ax.get_xaxis_transform(), [-np.inf] * LABEL_ROWS
    for scale in scales:
        colour = "tab:orange" if scale is best else "tab:green"
        ax.axvspan(
            scale.low,
            scale.high,
            facecolor=(colour, 0.2),
            edgecolor="white",
            linewidth=2,
            zorder=0.5,
        )
        text = f"{scale.n_communities:,}{' best' * (scale is best)}"
        centre = along.transform([(scale.low, 0), (scale.high, 0)])[:, 0].mean()
        half = 0.045 * ax.figure.dpi * (len(text) + 1)
        row = next(
            (row for row in range(LABEL_ROWS) if free_from[row] < centre - half),
            int(np.argmin(free_from)),
        )
        free_from[row], x = centre + half, along.inverted().transform((centre, 0))[0]
        ax.text(x, 0.98 - 0.06 * row, text, transform=along, ha="center", va="top")
    for rank, candidate in enumerate(candidates):
        label = None if rank else "candidate that failed"
        ends, height = [candidate.low, candidate.high], [0.02] * 2
        ax.plot(ends, height, ":|", color="0.35", linewidth=1.2, transform=along, label=label)
    if candidates:
        ax.legend(loc="lower right", bbox_to_anchor=(1, 0.03), frameon=False)
    if not scales:
        ax.text(0.02, 0.98, "no scale", transform=ax.transAxes, va="top")
    return ax


def _eventful(
    method: Method,
    breakpoints: list[float],
    counts: list[int],
    ranges: Sequence[RangedPartition[Any]],
) -> tuple[float, float]:
    """Return the range without the long, flat ends in which nothing splits."""
    last = next(at for at, count in enumerate(counts) if count >= SHATTERED * counts[-1])
    ends = [breakpoints[1], breakpoints[max(last, 1)]]
    ends += [end for found in ranges for end in (found.low, found.high)]
    low, high = method.zoom(min(ends)) / LEAST_MARGIN, method.zoom(max(ends)) * LEAST_MARGIN
    if len(counts) == 1:
        return breakpoints[0], breakpoints[-1]
    return max(method.value(low), breakpoints[0]), min(method.value(high), breakpoints[-1])
