"""Limits on the sizes of communities, as a price on breaking them.

Each helper is compiled to nothing where the nodes' ``size`` is None.
"""

from ...kernels.arrays import SLACK, Floats, Int
from ...kernels.compiler import inline
from .records import Limits


@inline
def violation(limits: Limits, total: float) -> float:
    """Return how far a community's size is beyond its limits.

    Below the least size it is concave, so that nodes drift from smaller communities to larger.
    """
    if total > limits.most * (1.0 + SLACK):
        return total - limits.most
    if total < limits.least * (1.0 - SLACK):
        return total * (1.0 - total / limits.least)
    return 0.0


@inline
def strain(size: Floats | None, node: Int, limits: Limits, totals: Floats, label: Int) -> float:
    """Return the price of adding a node to a community. It is negative if that helps."""
    if size is None:
        return -0.0
    total = float(totals[label])
    return limits.price * (violation(limits, total + float(size[node])) - violation(limits, total))


@inline
def strain_within(
    size: Floats | None, node: Int, limits: Limits, totals: Floats, label: Int
) -> float:
    """Return the same for a node that is already in the community."""
    if size is None:
        return -0.0
    total = float(totals[label])
    return limits.price * (violation(limits, total) - violation(limits, total - float(size[node])))


@inline
def strain_alone(size: Floats | None, node: Int, limits: Limits) -> float:
    """Return the price of a node's being a community of its own."""
    if size is None:
        return -0.0
    return limits.price * violation(limits, float(size[node]))


@inline
def in_breach(size: Floats | None, node: Int, limits: Limits, totals: Floats, label: Int) -> bool:
    """Whether a node's community breaks a limit."""
    if size is None:
        return False
    return violation(limits, float(totals[label])) > SLACK * float(size[node])


@inline
def add_size(size: Floats | None, node: Int, sign: float, totals: Floats, label: Int) -> None:
    """Add a node's size to a community's, or take it away."""
    if size is not None:
        totals[label] += sign * size[node]


@inline
def clear_sizes(size: Floats | None, totals: Floats, n: Int) -> None:
    """Set the sizes of some communities to zero."""
    if size is not None:
        for label in range(n):
            totals[label] = 0.0
