"""Our names in the hosts' own namespaces."""

from contextlib import suppress

import nx_multires

from . import igraph_methods

NETWORKX_NAMES = {
    "rb_communities": "rb_communities",
    "afg_communities": "afg_communities",
    "resolution_sweep": "sweep",
    "find_scales": "find_scales",
    "multiscale_communities": "multiscale_communities",
}
IGRAPH_NAMES = (
    "community_rb",
    "community_afg",
    "community_sweep",
    "community_scales",
    "community_multiscale",
)


def register() -> None:
    """Add the algorithms to ``nx.community`` and to ``igraph.Graph``.

    NetworkX gains ``rb_communities``, ``afg_communities``, ``resolution_sweep``,
    ``find_scales`` and ``multiscale_communities``. igraph graphs gain ``community_rb``,
    ``community_afg``, ``community_sweep``, ``community_scales`` and ``community_multiscale``,
    which take ``weights=None``, and the first two ``initial_membership``, as igraph's own
    methods do. A host that is not installed is passed over, and a second call changes nothing.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> mr.register()
    >>> nx.community.rb_communities(nx.barbell_graph(3, 0))
    [{0, 1, 2}, {3, 4, 5}]
    """
    functions = {name: getattr(nx_multires, ours) for name, ours in NETWORKX_NAMES.items()}
    with suppress(ImportError):
        import networkx

        vars(networkx.community).update(functions)
    with suppress(ImportError):
        import igraph

        for name in IGRAPH_NAMES:
            setattr(igraph.Graph, name, getattr(igraph_methods, name))
