"""Node names in files, by which a graph in another order is recognised."""

from collections.abc import Hashable, Iterable
from numbers import Integral

import numpy as np

from ..kernels.arrays import Integers


def as_text(names: Iterable[Hashable]) -> list[str] | None:
    """Return names that are text or integers as text, which is what an edge list makes of them."""
    names = list(names)
    parts = (part for name in names for part in (name if isinstance(name, tuple) else [name]))
    if not all(issubclass(kind, str | Integral) for kind in set(map(type, parts))):
        return None
    for spell in str, _quoted:  # 1 and "1" may both be nodes.
        texts = ["\t".join(map(spell, n)) if isinstance(n, tuple) else spell(n) for n in names]
        if len(set(texts)) == len(texts):
            return texts
    return None


def _quoted(name: object) -> str:
    return f"'{name}'" if isinstance(name, str) else str(name)


def order_of(stored: list[str], names: Iterable[Hashable]) -> Integers | None:
    """Return where each stored node now is, if the names are the same and the order is not."""
    texts = as_text(names)
    if texts is None or texts == stored or len(texts) != len(stored) or set(texts) != set(stored):
        return None
    position = {text: at for at, text in enumerate(texts)}
    return np.array([position[text] for text in stored])
