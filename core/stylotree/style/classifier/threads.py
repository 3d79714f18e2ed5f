"""Spreading array work over the cores. NumPy and SciPy let go of the interpreter while they compute."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count

Item = TypeVar("Item")
Result = TypeVar("Result")
# Each holds its own working arrays, and more would only queue for the interpreter.
_MAX_THREADS = 4


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    listed = list(items)
    if len(listed) < 2:
        return [work(item) for item in listed]
    with ThreadPoolExecutor(min(_MAX_THREADS, cpu_count())) as pool:
        return list(pool.map(work, listed))
