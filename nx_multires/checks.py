"""Checks on the options that users pass."""

import math
from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

Choice = TypeVar("Choice")


def choice(name: str, value: object, options: Mapping[str, Choice]) -> Choice:
    """Return the option that ``value`` names."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")
    return options[value]


def finite(name: str, value: Any) -> float:
    """Return a finite real number of any type as a float."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, Real | Decimal | np.bool_):
        raise TypeError(f"{name} must be a finite real number, not {value!r}")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite real number, not {value}")
    return number


def positive(name: str, value: Any) -> float:
    """Return a finite number above zero."""
    number = finite(name, value)
    if number <= 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return number


def within(name: str, value: Any, least: float, most: float) -> float:
    """Return a finite number in a closed range."""
    number = finite(name, value)
    if not least <= number <= most:
        allowed = f"{least:g} or more" if most == math.inf else f"from {least:g} to {most:g}"
        raise ValueError(f"{name} must be {allowed}, not {value}")
    return number


def count(name: str, value: Any, least: int = 1) -> int:
    """Return an integer that is at least ``least``."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return int(value)
