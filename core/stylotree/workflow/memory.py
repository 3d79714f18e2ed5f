"""Large values that every click on a page asks for, kept between clicks."""

from collections.abc import Callable
from typing import Any, TypeVar

from stylotree.features.layers import key_of

Value = TypeVar("Value")
_kept: dict[str, tuple[str, Any]] = {}


def remembered(slot: str, basis: str, compute: Callable[[], Value]) -> Value:
    """A slot holds its latest value alone, which bounds the memory."""
    held = _kept.get(slot)
    if held is None or held[0] != basis:
        _kept.pop(slot, None)
        _kept[slot] = held = basis, compute()
    value: Value = held[1]
    return value


def forget() -> None:
    """They may hold the words of a text that has been erased."""
    _kept.clear()
    key_of.cache_clear()
