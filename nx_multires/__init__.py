"""Multiresolution community detection for NetworkX, igraph and sparse matrices.

NetworkX imports this package whenever it starts, so every name loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import generators as generators
    from . import tl as tl
    from .api.communities import afg_communities as afg_communities
    from .api.communities import rb_communities as rb_communities
    from .api.comparison import Comparison as Comparison
    from .api.comparison import compare as compare
    from .api.counts import k_communities as k_communities
    from .api.limits import merge_thresholds as merge_thresholds
    from .api.limits import resolution_limit as resolution_limit
    from .api.quality import afg_quality as afg_quality
    from .api.quality import rb_quality as rb_quality
    from .api.scales import find_scales as find_scales
    from .api.summaries import plot_matrix as plot_matrix
    from .api.summaries import summary as summary
    from .api.sweeps import sweep as sweep
    from .api.trees import community_tree as community_tree
    from .api.trees import multiscale_communities as multiscale_communities
    from .api.updates import update_communities as update_communities
    from .estimator import MultiresClustering as MultiresClustering
    from .hosts.layers import Multiplex as Multiplex
    from .hosts.layers import Multislice as Multislice
    from .plugin.namespaces import register as register
    from .results.profile import Plateau as Plateau
    from .results.profile import Profile as Profile
    from .results.scales import Scale as Scale
    from .results.scales import Scales as Scales
    from .results.tree import CommunityTree as CommunityTree

__version__ = "0.1.0"

_HOMES = {
    "CommunityTree": "results.tree",
    "Comparison": "api.comparison",
    "Multiplex": "hosts.layers",
    "MultiresClustering": "estimator",
    "Multislice": "hosts.layers",
    "Plateau": "results.profile",
    "Profile": "results.profile",
    "Scale": "results.scales",
    "Scales": "results.scales",
    "afg_communities": "api.communities",
    "afg_quality": "api.quality",
    "community_tree": "api.trees",
    "compare": "api.comparison",
    "find_scales": "api.scales",
    "generators": "generators",
    "k_communities": "api.counts",
    "merge_thresholds": "api.limits",
    "multiscale_communities": "api.trees",
    "plot_matrix": "api.summaries",
    "rb_communities": "api.communities",
    "rb_quality": "api.quality",
    "register": "plugin.namespaces",
    "resolution_limit": "api.limits",
    "summary": "api.summaries",
    "sweep": "api.sweeps",
    "tl": "tl",
    "update_communities": "api.updates",
}
# Importing everything must work without scikit-learn.
__all__ = [name for name in _HOMES if name != "MultiresClustering"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = import_module(f"{__name__}.{_HOMES[name]}")
    globals()[name] = home if _HOMES[name] == name else getattr(home, name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
