"""One root seed for a call, and independent seeds derived from it."""

import hashlib
import random
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

Seed: TypeAlias = int | random.Random | np.random.RandomState | np.random.Generator | None


def root_seed(seed: Any) -> int:
    """Turn any accepted seed into an integer."""
    if isinstance(seed, Integral):
        return int(seed)
    if isinstance(seed, np.random.RandomState | np.random.Generator):
        return int.from_bytes(seed.bytes(8), "little")
    source = random if seed is None else seed
    if not hasattr(source, "randrange"):
        raise TypeError(
            f"seed must be an int, random.Random, RandomState, Generator or None, not {seed!r}"
        )
    return int(source.randrange(2**62))


def derive(seed: int, *path: int | str) -> int:
    """Return the 64-bit seed of the task that ``path`` names."""
    name = "/".join([hex(seed), *map(str, path)])
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), "little")
