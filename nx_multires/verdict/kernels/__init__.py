"""The compiled loops of the verdict."""
