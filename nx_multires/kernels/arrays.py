"""The types of the arrays that kernels take."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Unsigned indices spare Numba's check for negative ones.
Indices = NDArray[np.uint32]
Floats = NDArray[np.float64]
Integers: TypeAlias = NDArray[Any]  # labels or keys of any width
Flags = NDArray[np.uint8]
Mask = NDArray[np.bool_]
RandomState = NDArray[np.uint64]
# Kernels cast integers to fix their compiled width, which a type checker need not follow.
Int: TypeAlias = Any

NONE = np.uint32(2**32 - 1)
SLACK = 1e-9  # the share of a limit by which a sum of sizes may miss it through rounding

# The values of a signal: an array of one flag, which another thread may raise at any time.
RUN, FINISH, ABORT = 0, 1, 2
