"""The best partition at every resolution."""
