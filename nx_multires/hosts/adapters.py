"""Which adapter reads which graph."""

import sys
from collections.abc import Callable
from typing import Any

from .host import Host
from .igraph import IgraphHost
from .matrix import MatrixHost
from .networkx import NetworkXHost
from .tables import TableHost, xarray_host

# A class by its module and name, and its adapter. The first that fits reads the graph.
ADAPTERS: list[tuple[str, str, Callable[[Any, Any], Host]]] = [
    ("networkx", "Graph", NetworkXHost),
    ("igraph", "Graph", IgraphHost),
    ("pandas", "DataFrame", TableHost),
    ("xarray", "DataArray", xarray_host),
    ("scipy.sparse", "sparray", MatrixHost),
    ("scipy.sparse", "spmatrix", MatrixHost),
]


def host_of(graph: Any, weight: Any) -> Host:
    """Read a graph of any supported kind. No host is imported: its graph proves it loaded."""
    for module, name, adapter in ADAPTERS:
        if isinstance(graph, getattr(sys.modules.get(module), name, ())):
            return adapter(graph, weight)
    if hasattr(graph, "__array__"):
        return MatrixHost(graph, weight)
    raise TypeError(
        "G must be a NetworkX graph, an igraph graph, or a square SciPy or NumPy matrix, "
        f"not {type(graph).__name__}"
    )
