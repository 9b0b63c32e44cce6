"""The public functions as methods of ``igraph.Graph``, in igraph's vocabulary."""

from typing import Any

import nx_multires


def community_rb(
    self: Any, weights: Any = None, resolution: float = 1, initial_membership: Any = None, **options: Any
) -> Any:
    """Find Reichardt–Bornholdt communities; see `nx_multires.rb_communities`."""
    return nx_multires.rb_communities(self, weights, resolution, initial=initial_membership, **options)


def community_afg(
    self: Any, weights: Any = None, resistance: float = 0, initial_membership: Any = None, **options: Any
) -> Any:
    """Find Arenas–Fernández–Gómez communities; see `nx_multires.afg_communities`."""
    return nx_multires.afg_communities(self, weights, resistance, initial=initial_membership, **options)
