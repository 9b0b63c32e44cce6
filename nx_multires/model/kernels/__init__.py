"""Compiled passes over networks and partitions."""
