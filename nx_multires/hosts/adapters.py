"""Which adapter reads which graph."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

from .host import Host
from .igraph import IgraphHost
from .layered import MultiplexHost, MultisliceHost
from .layers import Layers, Multiplex, Multislice
from .matrix import SEVERAL, MatrixHost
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
    if isinstance(graph, Multiplex):
        return MultiplexHost(graph, _layer_hosts(graph, weight), weight)
    if isinstance(graph, Multislice):
        return MultisliceHost(graph, _layer_hosts(graph, weight), weight)
    return _single_host(graph, weight)


def _layer_hosts(layers: Layers, weight: Any) -> list[Host]:
    if not isinstance(weight, Hashable):
        raise TypeError("the weight of layers must be an edge attribute's name or None")
    hosts = []
    for number, graph in enumerate(layers.graphs):
        try:
            hosts.append(_single_host(graph, weight))
        except (TypeError, ValueError) as error:
            raise type(error)(f"layer {number}: {error}") from None
    return hosts


def _single_host(graph: Any, weight: Any) -> Host:
    for module, name, adapter in ADAPTERS:
        if isinstance(graph, getattr(sys.modules.get(module), name, ())):
            return adapter(graph, weight)
    if hasattr(graph, "obsp"):
        raise TypeError(
            "G must be a graph, not an AnnData; after sc.pp.neighbors(adata), call "
            "nx_multires.tl.communities(adata), or pass adata.obsp['connectivities']"
        )
    if hasattr(graph, "__array__"):
        return MatrixHost(graph, weight)
    raise TypeError(
        "G must be a NetworkX graph, an igraph graph, or a square SciPy or NumPy matrix, "
        f"not {type(graph).__name__}{f'. {SEVERAL}' * isinstance(graph, list | tuple | dict)}"
    )
