"""Multiresolution community detection for NetworkX, igraph and sparse matrices.

NetworkX imports this package whenever it starts, so every name loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import generators as generators
    from .communities import afg_communities as afg_communities
    from .communities import rb_communities as rb_communities
    from .comparison import Comparison as Comparison
    from .comparison import compare as compare
    from .limits import merge_thresholds as merge_thresholds
    from .limits import resolution_limit as resolution_limit
    from .multiscale.finding import find_scales as find_scales
    from .multiscale.profile import Plateau as Plateau
    from .multiscale.profile import Profile as Profile
    from .multiscale.scales import Scale as Scale
    from .multiscale.scales import Scales as Scales
    from .multiscale.sweeping import sweep as sweep
    from .plugin.namespaces import register as register
    from .quality import afg_quality as afg_quality
    from .quality import rb_quality as rb_quality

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
