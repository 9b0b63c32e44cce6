"""The upper envelope of polynomials of degree two at most."""

import numpy as np

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import inline, kernel

ROUNDING = 1e-13  # coefficients this close, relatively, are equal
SLIVER = 1e-11  # breakpoints this close, relatively, are one


@inline
def difference(curves: Floats, first: Int, second: Int, power: Int) -> float:
    """Return one coefficient of the difference of two curves."""
    a, b = float(curves[first, power]), float(curves[second, power])
    return a - b if abs(a - b) > ROUNDING * max(abs(a), abs(b)) else 0.0


@inline
def roots(constant: float, linear: float, square: float) -> tuple[float, float]:
    """Return where a polynomial changes sign, in order, with infinity for a missing root."""
    if square == 0.0:
        return -constant / linear if linear else np.inf, np.inf
    discriminant = linear * linear - 4.0 * square * constant
    if discriminant <= ROUNDING * linear * linear:
        return np.inf, np.inf
    half = -0.5 * (linear + np.copysign(np.sqrt(discriminant), linear))
    return min(half / square, constant / half), max(half / square, constant / half)


@kernel
def upper_envelope(curves: Floats, low: float, high: float, owners: Indices, ends: Floats) -> int:
    """Tile ``[low, high]`` with the highest curve of each piece, and return the piece count.

    ``owners`` and ``ends`` have two rows: the result is in row ``(len(curves) - 1) % 2``.
    Of equal curves, the first wins.
    """
    owners[0, 0], ends[0, 0], count = 0, high, 1
    for curve in range(1, len(curves)):
        old, new = (curve - 1) % 2, curve % 2
        filled, left = 0, low
        for piece in range(count):
            owner, right = np.int64(owners[old, piece]), ends[old, piece]
            constant = difference(curves, curve, owner, np.int64(0))
            linear = difference(curves, curve, owner, np.int64(1))
            square = difference(curves, curve, owner, np.int64(2))
            first, second = roots(constant, linear, square)
            for part, cut in enumerate((first, second, right)):
                if part < 2 and not left * (1 + SLIVER) < cut < right * (1 - SLIVER):
                    continue
                # Off centre, where no tangent point of two round curves is likely to lie.
                inside = left + (cut - left) * 0.4937
                winner = curve if constant + inside * (linear + inside * square) > 0.0 else owner
                if filled == 0 or owners[new, filled - 1] != winner:
                    filled = min(filled + 1, owners.shape[1])
                owners[new, filled - 1], ends[new, filled - 1] = winner, cut
                left = cut
        count = filled
    return count
