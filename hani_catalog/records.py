"""Dataclasses as JSON and back, led by their annotations. Nothing in the bytes chooses a class to build."""

import base64
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")


def encode(record: object, simplify: Callable[[Any], Any] | None = None) -> bytes:
    """`simplify` gives plain data for an object that is neither a dataclass nor an array."""

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return {"dtype": value.dtype.str, "shape": value.shape, "data": value.tobytes()}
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
        content = bytearray(base64.b64decode(value["data"]))
        return np.frombuffer(content, value["dtype"]).reshape(value["shape"])

    return msgspec.json.decode(data, type=kind, dec_hook=build)
