"""Networks, objectives, constraints and labels: the mathematics, with no search."""
