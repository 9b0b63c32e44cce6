"""Multiresolution community detection for NetworkX, igraph and sparse matrices.

NetworkX imports this package whenever it starts, so every name loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .comparison import Comparison as Comparison
    from .multiscale.profile import Plateau as Plateau
    from .multiscale.profile import Profile as Profile
    from .multiscale.scales import Scale as Scale
    from .multiscale.scales import Scales as Scales
    from .communities import afg_communities as afg_communities
    from .quality import afg_quality as afg_quality
    from .comparison import compare as compare
    from .multiscale.finding import find_scales as find_scales
    from . import generators as generators
    from .limits import merge_thresholds as merge_thresholds
    from .communities import rb_communities as rb_communities
    from .quality import rb_quality as rb_quality
    from .plugin.namespaces import register as register
    from .limits import resolution_limit as resolution_limit
    from .multiscale.sweeping import sweep as sweep

__version__ = "0.1.0"

_HOMES = {
    "Comparison": "comparison",
    "Plateau": "multiscale.profile",
    "Profile": "multiscale.profile",
    "Scale": "multiscale.scales",
    "Scales": "multiscale.scales",
    "afg_communities": "communities",
    "afg_quality": "quality",
    "compare": "comparison",
    "find_scales": "multiscale.finding",
    "generators": "generators",
    "merge_thresholds": "limits",
    "rb_communities": "communities",
    "rb_quality": "quality",
    "register": "plugin.namespaces",
    "resolution_limit": "limits",
    "sweep": "multiscale.sweeping",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = import_module(f"{__name__}.{_HOMES[name]}")
    globals()[name] = home if _HOMES[name] == name else getattr(home, name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
