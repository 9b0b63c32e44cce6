"""The public calls: check the arguments, read the graph, call down, and wrap the result."""
