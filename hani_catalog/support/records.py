"""Dataclasses as JSON and back, led by their annotations. Nothing in the bytes chooses a class to build."""

import base64
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


def encode(record: object, simplify: Callable[[Any], Any] | None = None) -> bytes:
    """`simplify` gives plain data for an object that is neither a dataclass nor an array."""

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _packed(value)
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, str):  # A subclass, such as a word that keeps its spelling.
            return str(value)
        if simplify is None:
            raise TypeError(f"A record cannot hold a {type(value).__name__}")
        return simplify(value)

    return msgspec.json.encode(record, enc_hook=plain)


def decode(data: bytes, kind: type[T], revive: Callable[[Any], Any] | None = None) -> T:
    """`revive` undoes the `simplify` that was given to `encode`."""

    def build(wanted: Any, value: Any) -> Any:
        is_array = getattr(wanted, "__origin__", wanted) is np.ndarray
        if revive is not None and not is_array:
            return revive(value)
        return _unpacked(value)

    return msgspec.json.decode(data, type=kind, dec_hook=build)


def _packed(array: NDArray[Any]) -> dict[str, Any]:
    kept = array
    if array.dtype.kind == "i" and array.size and array.min() >= 0:
        # Positions of values are most of an analysis, and nearly always fit in a byte.
        kept = array.astype(np.min_scalar_type(array.max()))
    return {"dtype": array.dtype.str, "shape": array.shape, "kept_as": kept.dtype.str, "data": kept.tobytes()}


def _unpacked(packed: dict[str, Any]) -> NDArray[Any]:
    kept = np.frombuffer(base64.b64decode(packed["data"]), packed["kept_as"])
    return kept.astype(packed["dtype"]).reshape(packed["shape"])
