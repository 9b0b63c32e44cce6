"""Threads, executors, checkpoints and seeds. Nothing here knows what a task computes."""
