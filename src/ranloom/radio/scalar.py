"""Formulas that the kernel calls too."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])


def scalar(function: F) -> F:
    """Leave a function as plain Python, and let compiled code call it."""
    return cast(F, register_jitable(function))
