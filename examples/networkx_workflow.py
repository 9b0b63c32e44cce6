"""Communities of a NetworkX graph: at one resolution, at all of them, and at the real ones."""

import networkx as nx

import nx_multires as mr

G = nx.les_miserables_graph()

communities = mr.rb_communities(G, seed=0)
print(f"{len(communities)} communities, modularity {nx.community.modularity(G, communities):.4f}")
for community in communities:
    print(f"{len(community):4} around {max(sorted(community), key=G.degree)}")

profile = mr.sweep(G, seed=0)
print(f"\n{profile}\n\nAsked for three: {profile.with_count(3)}")

scales = mr.find_scales(G, seed=0)
print(f"\n{scales}")
if scales.best:
    nx.set_node_attributes(G, dict(zip(G, scales.best.membership, strict=True)), "community")
    doubtful = sorted(zip(scales.best.confidence, G, strict=True))[:3]
    print("Least firmly placed:", ", ".join(f"{node} ({value:.2f})" for value, node in doubtful))
