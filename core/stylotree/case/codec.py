"""Results and trees to bytes and back: MessagePack, typed on reading, with nothing executable."""

import io
import sqlite3
import zlib
from typing import Any, TypeVar

import msgspec
import numpy as np

Value = TypeVar("Value")


def encode(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value, enc_hook=_from_numpy), level=1)


def decode(data: bytes, kind: type[Value]) -> Value:
    try:
        return msgspec.msgpack.decode(zlib.decompress(data), type=kind, dec_hook=_to_numpy)
    except (zlib.error, msgspec.DecodeError, TypeError) as error:
        raise sqlite3.DatabaseError("something that it stores is damaged") from error


def _from_numpy(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    buffer = io.BytesIO()
    np.save(buffer, value, allow_pickle=False)
    return buffer.getvalue()


def _to_numpy(kind: type, data: Any) -> Any:
    return np.load(io.BytesIO(data), allow_pickle=False)
