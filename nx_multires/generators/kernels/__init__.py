"""The compiled loops of the generators."""
