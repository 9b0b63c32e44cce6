"""The annealer beside NetworkX's Louvain. Put your own graph in place of ``G``."""

import networkx as nx

import nx_multires as mr

G = nx.powerlaw_cluster_graph(3000, 4, 0.6, seed=0)
print(mr.compare(G, runs=3, seed=0))

# To switch, add one keyword to the call that you already have.
communities = nx.community.louvain_communities(G, seed=0, backend="multires")
print(f"\nThrough the backend: modularity {nx.community.modularity(G, communities):.6f}")
