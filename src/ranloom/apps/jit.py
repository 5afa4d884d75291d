"""Compiles the planner's loops when they are first called, and keeps them beside the twin's."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from ranloom.twin.kernel.compiling import cache_folder

F = TypeVar("F", bound=Callable[..., Any])


def jitted(function: F) -> F:
    """Compile a function. The cache misses edits in other files, so it must use only its own."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    if folder := cache_folder():
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        dispatcher.enable_caching()
        numba.config.CACHE_DIR = usual
    return cast(F, dispatcher)
