import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import nx_multires as mr

from .. import oracles
from ..graphs import Edges, bow, labels_of, pattern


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


def test_a_disconnected_table_of_users_by_items():
    B = sparse.csr_array([[1, 1, 0], [1, 1, 0], [0, 0, 1]])
    W = sparse.block_array([[None, B], [B.T, None]])
    for sides in (None, [0, 0, 0, 1, 1, 1]):
        assert pattern(mr.rb_communities(W, null_model="bipartite", sides=sides)) == "001001"


def test_sides_in_every_call(host, tmp_path):
    edges, sides = Edges(4, [(0, 1), (2, 3)]), pd.Series(list("uiiu"))[[2, 0, 3, 1]]
    G, options = host(edges), {"null_model": "bipartite", "sides": sides}
    matrix = oracles.rb_matrix(edges.dense(), 1, "bipartite", [0, 1, 1, 0])
    assert mr.rb_quality(G, [0, 1, 0, 1], **options) == oracles.quality(matrix, np.arange(4) % 2)
    assert pattern(mr.rb_communities(G, **options)) == "0011"
    assert pattern(mr.find_scales(G, **options).profile.at(1)) == "0011"
    mr.sweep(G, **options).save(tmp_path / "p")
    assert pattern(mr.Profile.load(tmp_path / "p", edges.sparse()).at(1)) == "0011"
    with pytest.raises(ValueError, match="sides needs null_model='bipartite'"):
        mr.rb_communities(G, sides=sides)
