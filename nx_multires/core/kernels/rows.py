"""Sorting a graph's entries into rows."""

import numpy as np
from numpy.typing import NDArray

from .compiler import kernel
from .records import Floats

Positions = NDArray[np.int32]


@kernel
def scatter(rows: Positions, columns: Positions, values: Floats, cursor: Positions, indices: Positions, data: Floats) -> None:
    """Append each entry to its row, whose next free place ``cursor`` holds."""
    for entry in range(len(rows)):
        place = cursor[rows[entry]]
        cursor[rows[entry]] = place + 1
        indices[place], data[place] = columns[entry], values[entry]
