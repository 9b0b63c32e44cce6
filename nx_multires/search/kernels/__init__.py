"""The compiled loops of the annealer."""
