"""Compiled loops. They see arrays and scalars only, and allocate nothing."""
