"""Optional dependencies."""

from importlib import import_module
from typing import Any


def require(module: str) -> Any:
    """Import an optional module, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0].replace("sklearn", "scikit-learn")
        raise ImportError(
            f"this needs {package}; install it with: pip install {package}"
        ) from error
