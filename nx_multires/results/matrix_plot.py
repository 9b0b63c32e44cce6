"""The weight matrix, drawn community by community."""

from typing import Any

import numpy as np
from scipy import sparse

from ..extras import require
from ..hosts.host import Host
from ..kernels.arrays import Floats, Indices, Integers
from ..model.labels import largest_first
from ..model.network import Network

PIXELS = 400  # along a side; a larger graph has several nodes in each
MOST_NAMED = 50  # nodes whose names fit
LONGEST_NAME = 24
LEAST_OUTLINED = 1 / 150  # of the nodes, in a community that gets an outline
FAINTEST = 0.3  # the shade of a sparse matrix's weakest pixel


def draw_matrix(host: Host, labels: Indices, ax: Any) -> Any:
    """Draw the communities as blocks on the diagonal, the largest first."""
    network, membership = host.network, largest_first(labels)
    n, order = network.n, np.argsort(membership, kind="stable")
    if n == 0:
        return ax
    image, colours = _pixels(network, order), require("matplotlib.colors")
    filled = abs(image[image != 0]) if image.any() else np.ones(1)
    style = {"cmap": "RdBu_r", "norm": colours.CenteredNorm(0, np.quantile(filled, 0.99))}
    if not network.signed:
        # A few dense blocks must not leave all else invisible.
        shades = require("matplotlib").colormaps["Greys"](np.linspace(FAINTEST, 1, 256))
        least, most = filled.min(), filled.max()
        norm = colours.LogNorm if most > 20 * least else colours.Normalize
        style = {
            "cmap": colours.ListedColormap(shades),
            "norm": norm(least * (1 - (least == most)), most),
        }
        image = np.ma.masked_equal(image, 0)
    shown = ax.imshow(image, extent=(0, n, n, 0), interpolation="nearest", **style)
    if filled.min() < filled.max() or network.signed:
        label = "weight" if n <= PIXELS else "mean weight"
        ax.figure.colorbar(shown, ax=ax, shrink=0.7, label=label)

    sizes, box = np.bincount(membership), require("matplotlib.patches").Rectangle
    for size, end in zip(sizes, sizes.cumsum(), strict=True):
        if size >= LEAST_OUTLINED * n:
            ax.add_patch(
                box(
                    (end - size,) * 2,
                    size,
                    size,
                    fill=False,
                    color="C2" if network.signed else "C1",
                    linewidth=0.9,
                )
            )
    if n <= MOST_NAMED:
        names = [str(host.names[node]) for node in order.tolist()]
        names = [
            name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…" for name in names
        ]
        text = {"fontsize": min(9, 300 / n), "parse_math": False, "usetex": False}
        ax.set_xticks(np.arange(n) + 0.5, names, rotation=90, **text)
        ax.set_yticks(np.arange(n) + 0.5, names, **text)
    ax.set_xlabel(f"{n:,} nodes in {len(sizes):,} communities")
    return ax


def _pixels(network: Network, order: Integers) -> Floats:
    """Return the mean weight in each pixel."""
    n, side = network.n, min(network.n, PIXELS)
    pixel = np.arange(n) * side // n
    mean = sparse.csr_array((1 / np.bincount(pixel).take(pixel), (pixel, order)), shape=(side, n))
    matrix = network.arcs + sparse.diags_array(network.loops)
    return np.asarray((mean @ matrix @ mean.T).toarray() * network.unit)
