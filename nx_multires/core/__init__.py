"""The host-neutral core: a graph as arrays, objectives as data, and the search."""
