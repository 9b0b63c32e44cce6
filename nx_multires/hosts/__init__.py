"""Adapters: a host's graph to arrays, and labels to the host's own result."""
