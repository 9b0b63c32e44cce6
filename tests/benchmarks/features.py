"""Every public feature through every interface, on 34 nodes and on a million edges."""

import tempfile
from pathlib import Path

import networkx as nx
import numpy as np

import nx_multires as mr

from ..graphs import Edges, karate, real
from .measure import duration, race, table

INTERFACES = {"matrix": Edges.sparse, "igraph": Edges.igraph, "NetworkX": Edges.networkx}


def _times(edges, interface, path):
    build = INTERFACES[interface]
    G, found = build(edges), {}
    partition = mr.rb_communities(G, effort="fast", seed=0)
    narrow = {"bounds": (0.5, 2), "effort": "fast", "seed": 0}
    profile = mr.sweep(G, **narrow)
    profile.save(path)
    signs = np.where(np.random.default_rng(0).random(len(edges.pairs)) < 0.1, -1, 1).tolist()
    directed, signed = build(edges._replace(directed=True)), build(edges._replace(weights=signs))
    calls = {
        "rb_communities": lambda: mr.rb_communities(G),
        "afg_communities, r = −1": lambda: mr.afg_communities(G, resistance=-1),
        "CPM": lambda: mr.rb_communities(G, resolution=0.01, null_model="constant"),
        "directed": lambda: mr.rb_communities(directed),
        "signed": lambda: mr.rb_communities(signed),
        "initial and fixed": lambda: mr.rb_communities(
            G, initial=partition, fixed=range(0, edges.n, 10)
        ),
        "max_communities = 3": lambda: mr.rb_communities(G, max_communities=3),
        "max_size = 20": lambda: mr.rb_communities(G, max_size=20),
        "k_communities, 10": lambda: mr.k_communities(G, 10),
        "update_communities": lambda: mr.update_communities(G, partition),
        "multiplex of two": lambda: mr.rb_communities(mr.Multiplex([G, G])),
        "multislice of two": lambda: mr.rb_communities(mr.Multislice([G, G])),
        "multiscale_communities": lambda: mr.multiscale_communities(G),
        "summary": lambda: mr.summary(G, partition),
        "rb_quality": lambda: mr.rb_quality(G, partition),
        "afg_quality": lambda: mr.afg_quality(G, partition),
        "resolution_limit": lambda: mr.resolution_limit(G),
        "merge_thresholds": lambda: mr.merge_thresholds(G, partition),
        "sweep, fast, γ from 0.5 to 2": lambda: mr.sweep(G, **narrow),
        "find_scales, fast": lambda: mr.find_scales(G, effort="fast"),
        "save": lambda: profile.save(path),
        "load, and one native partition": lambda: mr.Profile.load(path, G).at(1).communities,
    }
    if interface == "igraph":
        calls["registered method"] = G.community_rb
    if interface == "NetworkX":
        calls["registered method"] = lambda: nx.community.rb_communities(G)
        calls["backend"] = lambda: nx.community.louvain_communities(G, backend="multires")
    for name, call in calls.items():
        ((found[name], _),) = race({name: lambda seed, call=call: call()}, seconds=0.5).values()
    return found


def features():
    """Every public feature through every interface."""
    mr.register()
    with tempfile.TemporaryDirectory() as folder:
        columns = {
            f"{name}, {interface}": _times(edges, interface, Path(folder, "profile"))
            for name, edges in (("karate", karate()), ("com-dblp", real("com-dblp")))
            for interface in INTERFACES
        }
    rows = (
        [name, *(duration(c[name]) if name in c else "" for c in columns.values())]
        for name in columns["karate, NetworkX"]
    )
    table("Features", ["call", *columns], rows)

    make = mr.generators
    calls = {
        "hierarchical_scale_free_graph(3)": lambda seed: make.hierarchical_scale_free_graph(3),
        "hierarchical_scale_free_graph(7)": lambda seed: make.hierarchical_scale_free_graph(7),
        "nested_partition_graph()": lambda seed: make.nested_partition_graph(seed=seed),
        "nested_partition_graph((10, 100), 100, (2, 5, 13))": lambda seed: (
            make.nested_partition_graph((10, 100), 100, (2, 5, 13), seed=seed)
        ),
        "weighted_social_graph(1000)": lambda seed: make.weighted_social_graph(1000, seed=seed),
    }
    results = race(calls, nx.number_of_edges, 2)
    table(
        "Generators",
        ["call", "edges", "time"],
        ((name, f"{m:,.0f}", duration(t)) for name, (t, m) in results.items()),
    )
