"""Communities of a NetworkX graph: at one resolution, at all of them, and at the real ones."""

import networkx as nx

import nx_multires as mr

G = nx.karate_club_graph()
print("Zachary's karate club has 34 members, and broke in two after a quarrel.")

communities = mr.rb_communities(G, seed=0)
print(f"\nModularity, which Louvain and Leiden also maximise, is highest with {len(communities)}:")
for community in communities:
    print(f"{len(community):4} members around member {max(sorted(community), key=G.degree)}")

print("\nOther resolutions γ give other numbers. Each row is a range with one best partition:")
print(mr.sweep(G, seed=0))

scales = mr.find_scales(G, seed=0)
print("\nA scale is a range whose boundaries are clearer than chance would draw:")
print(scales)

print("\nIts communities, by the side that the members really took:")
for community in scales.best.communities:
    sides = [G.nodes[member]["club"] for member in community]
    print(
        f"{sides.count('Mr. Hi'):4} with the instructor, {sides.count('Officer')} with the officer"
    )
doubtful = sorted(zip(scales.best.confidence, G, strict=True))[:3]
print("Least firmly placed:", ", ".join(f"{node} ({value:.2f})" for value, node in doubtful))
