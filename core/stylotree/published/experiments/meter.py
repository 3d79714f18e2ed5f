"""The time and memory that a stage takes."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

_SECONDS_BETWEEN_SAMPLES = 0.05


@dataclass
class Cost:
    seconds: float = 0.0
    megabytes: float = 0.0
    """The most that was held above the level at the stage's start."""


@contextmanager
def metered(with_workers: bool = False) -> Iterator[Cost]:
    process, cost, finished = psutil.Process(), Cost(), threading.Event()

    def held() -> float:
        with suppress(psutil.NoSuchProcess):
            return sum(
                member.memory_info().rss for member in [process, *(process.children(True) if with_workers else ())]
            )
        return 0

    def sample() -> None:
        while True:
            is_last = finished.wait(_SECONDS_BETWEEN_SAMPLES)
            cost.megabytes = max(cost.megabytes, (held() - level) / 1e6)
            if is_last:
                return

    level, started, sampler = held(), time.perf_counter(), threading.Thread(target=sample, daemon=True)
    sampler.start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        finished.set()
        sampler.join()
