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


def profile(
    method: Method, breakpoints: list[float], counts: list[int], shown: tuple[float, float], ax: Any
) -> Any:
    """Draw the community count as steps, on an axis that is logarithmic in the zoom."""
    ax, ticker = axes(ax, (6.4, 4.0)), require("matplotlib.ticker")
    ax.plot(breakpoints, [*counts, counts[-1]], drawstyle="steps-post", linewidth=1.6)
    low, high = shown
    room = max(2, int(ax.bbox.width / ax.figure.dpi / INCHES_A_TICK))
    if method.neutral > method.floor:
        ax.axvline(
            method.neutral,
            ymax=0.78,  # clear of the scales' labels
            color="0.4",
            linestyle="--",
            linewidth=1,
            label=f"{method.symbol} = {method.neutral:g}",
        )
    if low == method.floor:
        ax.set_xscale("symlog", linthresh=breakpoints[1])
    elif method.floor == 0:
        ax.set_xscale("log")
        steps: tuple[int, ...] = (1, 2, 5) if high < 300 * low else (1,)
        ax.xaxis.set_major_locator(ticker.LogLocator(subs=steps, numticks=room))
        ax.xaxis.set_minor_formatter(ticker.NullFormatter())
    else:
        ax.set_xscale(
            "function",
            functions=(
                lambda r: np.log(np.maximum(method.zoom(r), 1e-300)),
                lambda x: method.value(np.exp(x)),
            ),
        )
        ax.xaxis.set_major_locator(ticker.FixedLocator(_round_values(method, low, high, room)))
    ax.set_xlim(low, high)
    if max(counts) > 30:
        ax.set_yscale("log")
        steps = (1, 2, 5) if max(counts) < 500 * max(min(counts), 1) else (1,)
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
