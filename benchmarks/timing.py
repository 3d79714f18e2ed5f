"""Timing a command, with the memory of all its processes."""

import contextlib
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

STYLOTREE = Path(sys.executable).with_name("stylotree")
BASELINES = (sys.executable, "-m", "benchmarks.speed_baselines")


@dataclass(frozen=True)
class Timed:
    seconds: float
    gigabytes: float
    output: str


def timed(*command):
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as output:
        process = psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Timed(time.perf_counter() - started, peak / 1e9, output.read())


def encoder_option(is_used):
    return {None: (), True: ("--encoder",), False: ("--no-encoder",)}[is_used]


def spacy_alone(*paths):
    return timed(*BASELINES, "spacy", *paths).seconds


def median(measure, repeats):
    """`measure` gives a value and its `Timed`."""
    return sorted((measure() for _ in range(repeats)), key=lambda found: found[1].seconds)[repeats // 2]
