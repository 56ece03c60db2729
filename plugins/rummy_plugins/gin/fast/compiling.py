"""Compiles functions once, and keeps the machine code in the user's cache."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import extending, types
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

# Numba notices a change to a function's own file, but not to the code or the tables that it uses.
_PLUGINS = Path(__file__).parents[2]
_SOURCES = sorted([*_PLUGINS.glob("gin/**/*.py"), _PLUGINS / "envs/gin_coding.py"])
_DIGEST = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:16]
_CACHE = Path(numba.config.CACHE_DIR or user_cache_path("rummy") / "compiled") / _DIGEST


def jit(function: F) -> F:
    """Have Numba compile a function on its first call, and cache it if that is possible."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:
        # Numba found no folder that it may write to, so each run compiles afresh.
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = usual


def _count_bits(context: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


def _leading_zeros(context: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctlz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


# Numba's integers lack these two of Python's methods.
_ones, _zeros = extending.intrinsic(_count_bits), extending.intrinsic(_leading_zeros)
extending.overload_method(types.Integer, "bit_count")(lambda n: lambda n: _ones(n))
extending.overload_method(types.Integer, "bit_length")(lambda n: lambda n: 64 - _zeros(n))
