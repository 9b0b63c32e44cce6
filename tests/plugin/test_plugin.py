import inspect
import pickle
import random
import warnings

import networkx as nx
import numpy as np
import pytest

import nx_multires as mr
from nx_multires.plugin import backend

from ..graphs import bow, karate, pattern
from ..processes import python


def test_networkx_starts_without_our_core_and_serves_it_without_an_import():
    script = """
        import sys, networkx as nx
        print([name for name in sys.modules if name.startswith(("numba", "nx_multires.model"))])
        print(nx.community.louvain_communities(nx.barbell_graph(3, 0), backend="multires"))
    """
    assert python(script).splitlines() == ["[]", "[{0, 1, 2}, {3, 4, 5}]"]


def test_the_backend_has_louvains_signature():
    ours, theirs = (
        inspect.signature(module.louvain_communities).parameters
        for module in (backend, nx.community)
    )
    assert [(p.name, p.default) for p in ours.values()][:6] == [
        (p.name, p.default) for p in theirs.values()
    ][:6]


def test_edits_are_seen_without_a_warning_or_a_leftover():
    G = bow().networkx()
    view, answers = G.subgraph(range(6)), []
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for G[2][3]["weight"] in (1, 10, np.nan, 1):
            for graph in (G, view):
                try:
                    answers.append(
                        pattern(nx.community.louvain_communities(graph, backend="multires"))
                    )
                except ValueError:
                    answers.append("refused")
    assert answers[::2] == answers[1::2] == ["000111", "001122", "refused", "000111"]
    assert b"multires" not in pickle.dumps(G.__networkx_cache__)


@pytest.mark.parametrize("make", [int, random.Random, np.random.RandomState, np.random.default_rng])
def test_the_backend_takes_seeds_and_options(make):
    G = nx.gnm_random_graph(200, 500, seed=0)
    first, again, other = (
        nx.community.louvain_communities(G, seed=make(s), backend="multires", max_communities=3)
        for s in (1, 1, 2)
    )
    assert first == again != other
    assert len(first) == 3


def test_the_backend_declines_levels():
    with pytest.raises(NotImplementedError):
        nx.community.louvain_communities(bow().networkx(), max_level=1, backend="multires")


def test_registered_names():
    mr.register()
    mr.register()
    assert nx.community.rb_communities is mr.rb_communities
    assert nx.community.afg_communities is mr.afg_communities
    assert nx.community.resolution_sweep is mr.sweep
    assert nx.community.find_scales is mr.find_scales
    g = bow(1, 10).igraph()
    assert pattern(g.community_rb()) == pattern(g.community_afg()) == "000111"
    assert (
        pattern(g.community_rb("weight")) == pattern(g.community_afg(weights="weight")) == "001122"
    )
    assert pattern(g.community_rb(initial_membership=[0] * 6, fixed=range(6))) == "000000"
    assert pattern(g.community_sweep().at(1)) == "000111"
    assert pattern(g.community_sweep("afg", weights="weight").at(0)) == "001122"
    assert karate().igraph().community_scales(seed=0).best.n_communities == 2


@pytest.mark.parametrize(
    ("absent", "check"),
    [("igraph", "networkx.community.find_scales"), ("networkx", "igraph.Graph.community_rb")],
)
def test_register_with_a_host_absent(absent, check):
    script = f"""
        import sys
        sys.modules["{absent}"] = None
        import nx_multires as mr, {check.partition(".")[0]}
        mr.register()
        print(callable({check}))
    """
    assert python(script) == "True"


def test_networkx_runs_what_we_refuse_when_a_whole_program_is_switched():
    script = """
        import sys, networkx as nx
        G = nx.barbell_graph(3, 0)
        for options in ({"weight": "absent"}, {"weight": len}, {"resolution": -1}, {}):
            print(len(nx.community.louvain_communities(G, seed=0, **options)), end=" ")
        print("nx_multires.search.driver" in sys.modules)
    """
    assert python(script, NETWORKX_BACKEND_PRIORITY="multires") == "2 2 1 2 True"


@pytest.mark.skipif(not hasattr(nx.community, "leiden_communities"), reason="from NetworkX 3.5")
def test_leiden_has_the_objective_of_this_networkx():
    G, leiden = nx.karate_club_graph(), nx.community.leiden_communities
    has_metric = "metric" in inspect.signature(leiden).parameters
    null_model = "constant" if has_metric else "configuration"
    found = leiden(G, resolution=0.5, seed=0, backend="multires")
    optimum = mr.rb_communities(G, resolution=0.5, null_model=null_model, seed=0)
    qualities = [
        mr.rb_quality(G, c, resolution=0.5, null_model=null_model) for c in (found, optimum)
    ]
    assert qualities[0] == pytest.approx(qualities[1])
    assert len(leiden(G, metric="modularity", backend="multires")) == 4
    with pytest.raises(NotImplementedError):
        leiden(G, max_level=1, backend="multires")
