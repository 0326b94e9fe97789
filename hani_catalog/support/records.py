"""Dataclasses as bytes and back, led by their annotations. Nothing in the bytes chooses a class to build."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


def encode(record: object, simplify: Callable[[Any], Any] | None = None) -> bytes:
    """A record as JSON. `simplify` gives plain data for an object that is neither a dataclass nor an array."""
    return msgspec.json.encode(record, enc_hook=partial(_plain, simplify=simplify))


def encode_compactly(record: object) -> bytes:
    """A dataclass as MessagePack, which holds pages and files as they are, and so is far quicker to read back."""
    try:
        return msgspec.msgpack.encode(record, enc_hook=_plain)
    except OverflowError:  # Only JSON holds a count of outcomes that needs more than 64 bits.
        return encode(record)


def decode(data: bytes, kind: type[T], revive: Callable[[Any], Any] | None = None) -> T:
    """A dataclass in either encoding. `revive` undoes the `simplify` that was given to `encode`."""

    def build(wanted: Any, value: Any) -> Any:
        is_array = getattr(wanted, "__origin__", wanted) is np.ndarray
        if revive is not None and not is_array:
            return revive(value)
        return _unpacked(value)

    if data.startswith(b"{"):
        return msgspec.json.decode(data, type=kind, dec_hook=build)
    return msgspec.msgpack.decode(data, type=kind, dec_hook=build)


def _plain(value: Any, simplify: Callable[[Any], Any] | None = None) -> Any:
    if isinstance(value, np.ndarray):
        return _packed(value)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str):  # A subclass, such as a word that keeps its spelling.
        return str(value)
    if simplify is None:
        raise TypeError(f"A record cannot hold a {type(value).__name__}")
    return simplify(value)


def _packed(array: NDArray[Any]) -> dict[str, Any]:
    kept = array
    if array.dtype.kind == "i" and array.size and array.min() >= 0:
        # Positions of values are most of an analysis, and nearly always fit in a byte.
        kept = array.astype(np.min_scalar_type(array.max()))
    return {"dtype": array.dtype.str, "shape": array.shape, "kept_as": kept.dtype.str, "data": kept.tobytes()}


def _unpacked(packed: dict[str, Any]) -> NDArray[Any]:
    data = msgspec.convert(packed["data"], bytes)  # JSON has it in Base64.
    kept = np.frombuffer(data, packed["kept_as"])
    return kept.astype(packed["dtype"]).reshape(packed["shape"])
