"""The figures of Kumpula, Saramäki, Kaski and Kertész (2007), drawn into paper.png.

Needs the extra ``plot``.
"""

import matplotlib.pyplot as plt
import networkx as nx

import nx_multires as mr

hierarchical = mr.generators.hierarchical_scale_free_graph()
karate = nx.karate_club_graph()
social = mr.generators.weighted_social_graph(1000, seed=0)
social = social.subgraph(max(nx.connected_components(social), key=len)).copy()
figures = {
    "1A: hierarchical": (hierarchical, None),
    "1B: karate club": (karate, None),
    "2: weighted social": (social, "weight"),
}

figure, axes = plt.subplots(2, 4, figsize=(14, 6), layout="constrained")
found = {}
for column, (title, (G, weight)) in enumerate(figures.items()):
    print(f"\nFigure {title}, {len(G)} nodes, mean degree {2 * G.size() / len(G):.1f}")
    for row, method in enumerate(("rb", "afg")):
        scales = found[G, method] = mr.find_scales(G, method, weight=weight, seed=0)
        scales.plot(axes[row, column]).set_title(title)
        print(scales.profile, scales, sep="\n")

print()
instructor = {node for node, club in karate.nodes(data="club") if club == "Mr. Hi"}
for method in ("rb", "afg"):
    for size in (25, 5):
        modules = [set(range(first, first + size)) for first in range(0, 125, size)]
        exact = [
            p for p in found[hierarchical, method].profile.plateaus if p.communities == modules
        ]
        print(f"{method.upper()} finds the modules of {size} nodes exactly in {exact}")
    halves = found[karate, method].profile.with_count(2).communities
    wrong = min((half ^ instructor for half in halves), key=len)
    print(f"{method.upper()} differs from the club's real split in nodes {sorted(wrong)}")

sizes = [len(community) for community in nx.community.k_clique_communities(social, 4)]
print(f"4-clique percolation: {len(sizes)} communities of {min(sizes)} to {max(sizes)} nodes")
for row, method in enumerate(("rb", "afg")):
    scales, ax = found[social, method], axes[row, 3]
    ours = [len(community) for community in (scales.best or scales.candidates[0]).communities]
    name = f"{method.upper()}'s {'best scale' if scales else 'strongest candidate'}"
    ax.hist([sizes, ours], bins=15, label=["4-clique percolation", name])
    ax.set(title="2: community sizes", xlabel="nodes", ylabel="communities")
    ax.legend(frameon=False)
figure.savefig("paper.png", dpi=80)
