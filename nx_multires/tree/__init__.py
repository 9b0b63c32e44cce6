"""Each community at its own scale."""
