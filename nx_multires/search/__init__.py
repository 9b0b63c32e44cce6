"""The best partition at one resolution."""
