"""Users' edge weights, checked and turned into floats."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate
from typing import Any

import numpy as np

from .. import checks
from ..kernels.arrays import Floats, Indices

CHUNK = 2**20  # values converted between two looks at Ctrl-C


def as_weights(values: Any, edge_at: Callable[[int], tuple[Any, Any]]) -> Floats:
    """Return a list or an array as new floats, or name the first edge that has a bad one."""
    weights = np.empty(len(values))
    for start in range(0, len(values), CHUNK):
        chunk, target = values[start : start + CHUNK], weights[start : start + CHUNK]
        numbers: Any = np.nan
        with suppress(ValueError):
            array = np.asarray(chunk)
            numbers = array if array.dtype.kind in "biuf" and array.ndim == 1 else numbers
        with np.errstate(over="ignore"):
            target[:] = numbers
        for offset in np.flatnonzero(~np.isfinite(target)).tolist():
            try:
                target[offset] = checks.finite("the weight", chunk[offset])
            except (TypeError, ValueError) as error:
                raise type(error)(
                    f"edge {edge_at(start + offset)!r}: {error}; correct it, or remove the edge"
                ) from None
    return weights


def unknown_attribute(name: object, known: Iterable[object]) -> ValueError:
    """Return the error for a weight attribute that no edge has."""
    listed = ", ".join(sorted(map(repr, known))) or "none"
    return ValueError(
        f"no edge has the attribute {name!r}; the edge attributes are: {listed}. "
        "Pass one of those, or None to ignore weights"
    )


def row_of(indptr: Any, entry: int) -> int:
    """Return the row that holds an entry of compressed rows."""
    return int(np.searchsorted(indptr, entry, side="right")) - 1


def offsets(lengths: Iterable[int]) -> Indices:
    """Return the start of each row, and the end of the last."""
    return np.fromiter(accumulate(lengths, initial=0), np.uint32)
