"""Which partitions are real."""
