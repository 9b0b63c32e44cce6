import networkx as nx
import pytest

import nx_multires as mr

from .. import oracles
from ..graphs import Edges, bow, labels_of


def test_declared_and_coloured_sides_agree(host):
    G = nx.davis_southern_women_graph()
    edges, sides = Edges.of(G), [side for _, side in G.nodes(data="bipartite")]
    found = mr.rb_communities(host(edges), null_model="bipartite", seed=0)
    declared = mr.rb_communities(
        nx.convert_node_labels_to_integers(G), null_model="bipartite", seed=0
    )
    assert labels_of(found) == labels_of(declared)
    quality = oracles.quality(
        oracles.rb_matrix(edges.dense(), 1, "bipartite", sides), labels_of(found)
    )
    assert mr.rb_quality(host(edges), found, null_model="bipartite") == pytest.approx(quality)


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        (bow(), r"not bipartite: edge \(\d, \d\)"),
        (Edges(2, [(0, 1), (1, 1)]), r"not bipartite: edge \(1, 1\)"),
        (Edges(4, [(0, 1), (2, 3)]), "ambiguous"),
        (Edges(3, [(0, 1), (1, 2)], directed=True), "not defined for directed"),
        (Edges(3, [(0, 1), (1, 2)], [1, -1]), "not defined for signed"),
    ],
)
def test_refusals(host, edges, message):
    with pytest.raises(ValueError, match=message):
        mr.rb_communities(host(edges), null_model="bipartite")


@pytest.mark.parametrize(
    ("sides", "message"),
    [("ab", "node 2 has no side"), ("abc", "name 3"), ("aab", r"edge \(0, 1\)")],
)
def test_bad_declarations(sides, message):
    G = nx.path_graph(3)
    nx.set_node_attributes(G, dict(enumerate(sides)), "bipartite")
    with pytest.raises(ValueError, match=message):
        mr.rb_communities(G, null_model="bipartite")
