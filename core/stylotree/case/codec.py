"""Results and trees to bytes and back: MessagePack, typed on reading, with nothing executable."""

import hashlib
import sqlite3
from typing import Any, TypeVar

import msgspec
import numpy as np
import zstandard

Value = TypeVar("Value")


def encode(value: object) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(value, enc_hook=_from_numpy), level=1)


def checksum(*labels: object, data: bytes) -> str:
    """Of a stored value, with what it is stored under."""
    digest = hashlib.sha256(repr(labels).encode())
    digest.update(data)
    return digest.hexdigest()


def is_sound(*labels: object, data: bytes, stored: str | None) -> bool:
    """What formats 1 and 2 saved has no checksum, and can only be tried."""
    if stored is not None:
        return stored == checksum(*labels, data=data)
    try:
        msgspec.msgpack.decode(zstandard.decompress(data))
    except (zstandard.ZstdError, msgspec.DecodeError):
        return False
    return True


def decode(data: bytes, kind: type[Value]) -> Value:
    try:
        return msgspec.msgpack.decode(zstandard.decompress(data), type=kind, dec_hook=_to_numpy)
    except (zstandard.ZstdError, msgspec.DecodeError, TypeError) as error:
        raise sqlite3.DatabaseError("something that it stores is damaged") from error


def _from_numpy(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    return value.dtype.str, value.shape, np.ascontiguousarray(value).reshape(-1).view(np.uint8).data


def _to_numpy(kind: type, stored: Any) -> Any:
    """Read-only. NumPy makes no array of objects from bytes."""
    element, shape, data = stored
    return np.frombuffer(data, element).reshape(shape)
