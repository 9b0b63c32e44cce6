"""The hooks into the hosts. Importing any of them loads neither Numba nor the core."""
