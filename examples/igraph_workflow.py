"""The algorithms as methods of an igraph graph. Needs the extra ``igraph``."""

import igraph as ig

import nx_multires as mr

mr.register()
g = ig.Graph.Famous("Zachary")

clustering = g.community_rb(seed=0)
print(f"{clustering}\nmodularity {clustering.q:.4f}\n")

halves = g.community_afg(resistance=-2.5, seed=0)
print(f"AFG at r = {halves.resistance:g}: sizes {halves.sizes()}, quality {halves.quality:.4f}")

# The instructor and the president must stay apart, and everyone else takes a side.
apart = [int(vertex == 33) for vertex in range(g.vcount())]
sides = g.community_rb(initial_membership=apart, fixed=[0, 33], max_communities=2, seed=0)
print(f"Two sides: sizes {sides.sizes()}, with {sum(sides.crossing())} edges between them\n")

print(g.community_scales(seed=0))
