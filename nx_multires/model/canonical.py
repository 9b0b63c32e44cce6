"""From any host's entries to the canonical form of a `Network`."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .kernels.rows import asymmetry, set_loops_apart
from .network import Network
from .rows import SLICE, Rows, as_rows

# Correlation matrices are symmetric only up to rounding. Treating this much relative
# asymmetry as none changes a quality by less than 1e-12.
ROUNDING = 4e-7


def build_network(rows: Rows, *, symmetric: bool = False) -> Network:
    """Make the record of ``W``, given as rows that may be overwritten.

    ``symmetric`` spares the test for symmetry where the caller knows the answer.
    """
    largest = max(rows.weights.max(initial=0), -rows.weights.min(initial=0))
    unit = 2.0 ** min(max(math.frexp(largest)[1] - 1, -1000), 1000) if largest else 1.0
    if unit != 1:
        np.divide(rows.weights, unit, rows.weights)
    network = Network(rows, np.zeros(len(rows.indptr) - 1), unit, directed=False)
    audit = network.audit
    if not audit.rising or audit.has_loops or (audit.least <= 0 and not rows.weights.all()):
        network = _tidied(network)
    gap = 0.0 if symmetric or network.audit.mirrored else _asymmetry(network.rows)
    if gap > ROUNDING:
        return replace(network, directed=True)
    if gap:
        mean = (network.rows.weights + network.rows.transposed().weights) / 2
        return replace(network, rows=network.rows._replace(weights=mean))
    return network


def _tidied(network: Network) -> Network:
    """Sort the rows, sum duplicates, set the loops apart and drop the zeros."""
    rows, loops = network.rows, np.zeros(network.n)
    if not network.audit.rising:
        network.arcs.sum_duplicates()
        rows = as_rows(network.arcs)
    set_loops_apart(*rows, loops)
    kept = rows.indptr[-1]
    return replace(
        network, rows=Rows(rows.indptr, rows.indices[:kept], rows.weights[:kept]), loops=loops
    )


def _asymmetry(rows: Rows) -> float:
    inner = np.searchsorted(rows.indptr, range(SLICE, len(rows.indices), SLICE)).tolist()
    cursor, cuts = rows.indptr.copy(), [0, *inner, len(rows.indptr) - 1]
    return max(asymmetry(*rows, cursor, *ends) for ends in pairwise(cuts))
