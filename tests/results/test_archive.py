import errno
import os
from pathlib import Path

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import nx_multires as mr
from nx_multires.execution import archive

from ..graphs import Edges, bow, karate, pattern


def contents(profile):
    return [(p.low, p.high, p.membership.tolist(), p.quality(p.value)) for p in profile.plateaus]


@pytest.fixture
def saved(tmp_path):
    mr.sweep(bow().networkx(), seed=0).save(tmp_path / "bow")
    return tmp_path / "bow"


@pytest.mark.parametrize(
    "options", [{}, {"method": "afg", "weight": None}, {"null_model": "constant"}]
)
def test_a_profile_opens_in_any_host(host, options, tmp_path):
    edges = Edges.of(nx.karate_club_graph())
    profile = mr.sweep(edges.networkx(), seed=0, **options)
    profile.save(tmp_path / "p")
    assert contents(mr.Profile.load(str(tmp_path / "p"), host(edges))) == contents(profile)
    assert os.listdir(tmp_path) == ["p"]


def test_any_nodes_and_any_way_to_give_weights(tmp_path):
    G = nx.relabel_nodes(nx.Graph(bow().pairs), lambda node: object())
    nx.set_edge_attributes(G, 2, "flow")
    for graph, weight in ((G, "flow"), (bow().igraph(), [1] * 6 + [10]), (nx.Graph(), None)):
        profile = mr.sweep(graph, weight=weight, seed=0)
        profile.save(tmp_path / "p")
        assert list(mr.Profile.load(tmp_path / "p", graph).at(1).communities) == list(
            profile.at(1).communities
        )


def test_version_1_still_opens():
    profile = mr.Profile.load(Path(__file__).with_name("bow-v1.npz"), bow().igraph())
    assert [pattern(p.communities) for p in profile.plateaus] == [
        "000000",
        "000111",
        "001233",
        "012345",
    ]
    assert [p.low for p in profile.plateaus] == pytest.approx([0.1, 2 / 7, 7 / 3, 7 / 2])


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        (karate(), "another graph, with 6 nodes"),
        (Edges(6, bow().pairs[:6]), "another graph: the edges"),
        (bow(1, 2), "other weights"),
        (bow(2), "other weights"),
    ],
)
def test_another_graph_is_refused(saved, host, edges, message):
    with pytest.raises(ValueError, match=message):
        mr.Profile.load(saved, host(edges))


def test_a_newer_version_is_refused(saved, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(archive, "VERSION", 2)
        mr.sweep(bow().sparse()).save(saved)
    with pytest.raises(ValueError, match="version 2, newer"):
        mr.Profile.load(saved, bow().sparse())


def test_damage_is_refused_or_harmless(saved):
    G, whole = bow().sparse(), saved.read_bytes()
    expected = contents(mr.Profile.load(saved, G))
    flipped = [whole[:at] + bytes([whole[at] ^ 0x41]) + whole[at + 1 :] for at in range(len(whole))]
    outcomes = set()
    for data in [*flipped, *(whole[:at] for at in range(0, len(whole), 37))]:
        saved.write_bytes(data)
        try:
            outcomes.add(contents(mr.Profile.load(saved, G)) == expected)
        except ValueError as error:
            outcomes.add("damaged" in str(error))
    assert outcomes == {True}


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("labels", lambda labels: labels + np.uint8(200)),
        ("labels", lambda labels: labels.astype(int) - 1),
        ("labels", lambda labels: labels + 0.5),
        ("labels", lambda labels: np.where(labels == 1, 5, labels)),
        ("labels", lambda labels: labels[1:]),
        ("labels", None),
        ("bounds", lambda bounds: bounds[::-1]),
        ("bounds", lambda bounds: bounds * np.nan),
        ("bounds", lambda bounds: bounds - 1),
        ("bounds", lambda bounds: bounds[:, None]),
        ("bounds", lambda bounds: bounds[0]),
        ("bounds", None),
        ("method", lambda method: "leiden"),
        ("method", None),
        ("graph", lambda graph: {"nodes": 6}),
        ("graph", lambda graph: 6),
    ],
)
def test_contents_that_do_not_fit_are_refused(saved, name, change):
    header, arrays = archive.read(saved, "profile")
    part = arrays if name in arrays else header
    old = part.pop(name)
    if change:
        part[name] = change(old)
    archive.write(saved, "profile", header, arrays)
    with pytest.raises(ValueError, match="damaged"):
        mr.Profile.load(saved, bow().sparse())


def test_a_weights_name_does_not_bind_a_profile_to_its_host(host, tmp_path):
    edges, G = bow(1, 10), nx.empty_graph(6)
    G.add_weighted_edges_from(edges.networkx().edges(data="weight"), "calls")
    for graph, weight in ((G, "calls"), (ig.Graph(edges.pairs), edges.weights)):
        mr.sweep(graph, weight=weight, seed=0).save(tmp_path / "p")
        assert pattern(mr.Profile.load(tmp_path / "p", host(edges)).at(1)) == "001122"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"there is no folder .*absent$"):
        mr.sweep(bow().sparse()).save(tmp_path / "absent" / "p")


def test_a_full_disk_leaves_the_earlier_file(saved, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        mr.sweep(karate().sparse()).save(saved)
    assert (saved.read_bytes(), os.listdir(saved.parent)) == (before, ["bow"])
