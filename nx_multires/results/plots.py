"""The profile, drawn."""

from typing import Any

import numpy as np

from ..extras import require
from ..model.methods import Method

INCHES_A_TICK = 0.58


def axes(ax: Any, size: tuple[float, float]) -> Any:
    """Return the given axes, or those of a new figure."""
    return (
        require("matplotlib.pyplot").subplots(figsize=size, layout="constrained")[1]
        if ax is None
        else ax
    )


def profile(method: Method, breakpoints: list[float], counts: list[int], ax: Any) -> Any:
    """Draw the community count as steps, on an axis that is logarithmic in the zoom."""
    ax, ticker = axes(ax, (6.4, 4.0)), require("matplotlib.ticker")
    ax.plot(breakpoints, [*counts, counts[-1]], drawstyle="steps-post", linewidth=1.6)
    low, high = breakpoints[0], breakpoints[-1]
    if method.neutral > method.floor:
        ax.axvline(
            method.neutral,
            ymax=0.85,  # clear of the scales' labels
            color="0.4",
            linestyle="--",
            linewidth=1,
            label=f"{method.symbol} = {method.neutral:g}",
        )
    if low == method.floor:
        ax.set_xscale("symlog", linthresh=breakpoints[1])
    elif method.floor == 0:
        ax.set_xscale("log")
    else:
        ax.set_xscale(
            "function",
            functions=(
                lambda r: np.log(np.maximum(method.zoom(r), 1e-300)),
                lambda x: method.value(np.exp(x)),
            ),
        )
        room = max(2, int(ax.bbox.width / ax.figure.dpi / INCHES_A_TICK))
        ax.xaxis.set_major_locator(ticker.FixedLocator(_round_values(method, low, high, room)))
    ax.set_xlim(low, high)
    if max(counts) > 30:
        ax.set_yscale("log")
        steps = (1, 2, 5) if max(counts) < 500 else (1,)
        ax.yaxis.set_major_locator(ticker.LogLocator(subs=steps))
        ax.yaxis.set(major_formatter="{x:,.0f}", minor_formatter=ticker.NullFormatter())
    else:
        ax.yaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.set(
        xlabel=f"{method.parameter} {method.symbol} ({method.name.upper()})", ylabel="communities"
    )
    if method.neutral > method.floor:
        ax.legend(loc="lower right", frameon=False)
    return ax


def _round_values(method: Method, low: float, high: float, count: int) -> list[float]:
    """Return short numbers that lie about evenly along the axis."""
    zooms = np.geomspace(method.zoom(low), method.zoom(high), 3 * count + 1)
    ticks = []
    for left, right in zip(method.value(zooms[1::3]), method.value(zooms[2::3]), strict=True):
        digits = -int(np.log10(max(abs(left), abs(right)))) - 1
        while not left <= (tick := round(float(left + right) / 2, digits)) <= right:
            digits += 1
        ticks.append(tick + 0.0)
    return ticks


def shade(ax: Any, low: float, high: float, count: int, *, best: bool) -> None:
    """Shade a scale on a profile, and write its community count above it."""
    ax.axvspan(low, high, facecolor="C1" if best else "C2", alpha=0.2, edgecolor="white")
    axis = ax.xaxis.get_transform()
    (centre,) = axis.inverted().transform(
        axis.transform(np.array([low, high])).mean(keepdims=True).ravel()
    )
    text = f"{count}\nbest" if best else str(count)
    ax.text(centre, 0.98, text, transform=ax.get_xaxis_transform(), ha="center", va="top")
