"""The public functions as methods of ``igraph.Graph``, in igraph's vocabulary."""

from typing import Any, Literal

import nx_multires


def community_rb(
    self: Any,
    weights: Any = None,
    resolution: float = 1,
    initial_membership: Any = None,
    **options: Any,
) -> Any:
    """Find Reichardt–Bornholdt communities; see `nx_multires.rb_communities`."""
    return nx_multires.rb_communities(
        self, weights, resolution, initial=initial_membership, **options
    )


def community_afg(
    self: Any,
    weights: Any = None,
    resistance: float = 0,
    initial_membership: Any = None,
    **options: Any,
) -> Any:
    """Find Arenas–Fernández–Gómez communities; see `nx_multires.afg_communities`."""
    return nx_multires.afg_communities(
        self, weights, resistance, initial=initial_membership, **options
    )


def community_sweep(
    self: Any, method: Literal["rb", "afg"] = "rb", *, weights: Any = None, **options: Any
) -> Any:
    """Find the best partition at every resolution; see `nx_multires.sweep`."""
    return nx_multires.sweep(self, method, weight=weights, **options)


def community_scales(
    self: Any, method: Literal["rb", "afg"] = "rb", *, weights: Any = None, **options: Any
) -> Any:
    """Find the resolutions with real communities; see `nx_multires.find_scales`."""
    return nx_multires.find_scales(self, method, weight=weights, **options)


def community_multiscale(self: Any, weights: Any = None, **options: Any) -> Any:
    """Find each community at its own scale; see `nx_multires.multiscale_communities`."""
    return nx_multires.multiscale_communities(self, weight=weights, **options)
