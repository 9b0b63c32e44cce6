"""Small inputs that other libraries get wrong. The answers are by exhaustive search."""

import math

import networkx as nx
import numpy as np
import pytest

import nx_multires as mr

from .graphs import Edges, bow, labels_of, pattern

TRIANGLES = bow().pairs[:6]
ANSWERS = {
    "loop": (Edges(6, [*bow().pairs, (2, 2)], [1] * 7 + [6]), "001222", 115 / 338),
    "isolated node": (Edges(7, TRIANGLES), "0001112", 1 / 2),
    "no node": (Edges(0, []), "", 0),
    "one node": (Edges(1, []), "0", 0),
    "no edge": (Edges(3, []), "012", 0),
    "zero weights": (bow(0.0), "012345", 0),
    "negative weight": (bow(1, -7), "000111", 1 / 2),
    "heavy bridge": (bow(1, 10), "001122", 5 / 32),
    "parallel edges": (Edges(6, TRIANGLES + [(2, 3), (3, 2)] * 5), "001122", 5 / 32),
    "direction": (
        Edges(5, [(1, 3), (1, 0), (2, 0), (3, 2), (4, 0), (4, 3)], None, True),
        "01011",
        1 / 9,
    ),
    **{
        f"weights of {w!r}": (bow(w), "000111", 5 / 14)
        for w in (1e-300, 1e-20, 1e-6, 1e160, 1e300, np.uint8(100), np.int32(2**30), 10**30, True)
    },
}
RB_EDGES = [0, 2 / 7, 7 / 3, 7 / 2, 10]
AFG_EDGES = [-7 / 3 + 1e-9, -5 / 3, (1 + math.sqrt(33)) / 2, 1 + math.sqrt(11), 10]
BOW_PARTITIONS = ["000000", "000111", "001233", "012345"]


@pytest.mark.parametrize("method", ["rb", "afg"])
@pytest.mark.parametrize(("edges", "answer", "quality"), ANSWERS.values(), ids=ANSWERS)
def test_answer(host, method, edges, answer, quality):
    G = host(edges)
    found = getattr(mr, f"{method}_communities")(G, seed=2**80)
    assert pattern(found) == answer
    assert getattr(mr, f"{method}_quality")(G, found) == pytest.approx(quality, abs=1e-12)
    assert pattern(mr.sweep(G, method, seed=0).at(1 if method == "rb" else 0).communities) == answer


@pytest.mark.parametrize("unit", [1, 1e-20, 1e160])
@pytest.mark.parametrize(("method", "edges"), [("rb", RB_EDGES), ("afg", AFG_EDGES)])
def test_the_plateaus_of_the_bow(host, method, edges, unit):
    G, edges = host(bow(unit)), np.array(edges) * (unit if method == "afg" else 1)
    for low, high, answer in zip(edges, edges[1:], BOW_PARTITIONS, strict=False):
        for value in np.linspace(low, high, 5)[1:-1]:
            assert (
                pattern(getattr(mr, f"{method}_communities")(G, "weight", value, seed=0)) == answer
            )
    for bounds in (None, edges[[0, -1]]):
        plateaus = mr.sweep(G, method, bounds=bounds, seed=0).plateaus
        assert [pattern(plateau) for plateau in plateaus] == BOW_PARTITIONS
        assert [plateau.low for plateau in plateaus[1:]] == pytest.approx(
            edges[1:-1], rel=1e-12, abs=0
        )


def test_ties_end(host):
    G = host(
        Edges(7, [(0, 6), (0, 3), (0, 4), (0, 5), (1, 2), (2, 6), (2, 4), (3, 6), (4, 6), (5, 6)])
    )
    for seed in range(20):
        assert mr.rb_quality(G, mr.rb_communities(G, seed=seed)) == pytest.approx(31 / 200)


@pytest.mark.parametrize("edges", [Edges(0, []), Edges(1, []), Edges(3, []), bow(0.0)])
@pytest.mark.parametrize("method", ["rb", "afg"])
def test_no_edges_no_scale(host, method, edges):
    scales = mr.find_scales(host(edges), method)
    assert (len(scales), scales.best) == (0, None)
    assert "no edge" in repr(scales)


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_a_weight_that_is_not_finite(host, bad):
    with pytest.raises(ValueError, match=rf"edge \(2, 3\).*{bad}"):
        mr.rb_communities(host(bow(1, bad)))


@pytest.mark.parametrize("build", [Edges.networkx, Edges.igraph])
@pytest.mark.parametrize("bad", ["heavy", "3", 1j, [1, 2]])
def test_a_weight_that_is_not_a_number(build, bad):
    with pytest.raises(TypeError, match=r"edge \(2, 3\)") as caught:
        mr.rb_communities(build(bow(1, bad)))
    assert repr(bad) in str(caught.value)


def test_weights_can_be_ignored(host):
    assert pattern(mr.rb_communities(host(bow(1, 10)), weight=None)) == "000111"


def test_weight_on_some_edges():
    G, g = Edges(6, bow().pairs).networkx(), Edges(6, bow().pairs).igraph()
    for bridge, answer in ((1, "000111"), (10, "001122")):
        G[2][3]["weight"] = g.es[6]["weight"] = bridge
        assert pattern(mr.rb_communities(G)) == pattern(mr.rb_communities(g)) == answer


@pytest.mark.parametrize(
    ("resolution", "answer", "quality"), [(0.2, "000000", 4 / 5), (0.5, "000111", 17 / 28)]
)
def test_the_score_is_the_one_optimised(host, resolution, answer, quality):
    found = mr.rb_communities(host(bow()), resolution=resolution)
    assert pattern(found) == answer
    assert mr.rb_quality(host(bow()), found, resolution=resolution) == pytest.approx(quality)
    assert mr.rb_communities(bow().igraph(), resolution=resolution).q == pytest.approx(quality)


def test_no_hidden_cap_on_communities(host):
    G = host(Edges.of(nx.ring_of_cliques(30, 5)))
    for seed in range(5):
        assert np.bincount(labels_of(mr.rb_communities(G, seed=seed))).tolist() == [10] * 15
    assert labels_of(mr.rb_communities(G, resolution=1.37, seed=0)) == [v // 5 for v in range(150)]


def test_no_structure_in_noise(host):
    assert not mr.find_scales(host(Edges.of(nx.gnm_random_graph(150, 750, seed=0))), seed=0)
