"""The record of who is working on a case. It is kept in the case, so that it outlives any page."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import psutil


@dataclass(frozen=True)
class Job:
    task: str
    pid: int
    process_started: float
    """Tells the job's process from a later one with the same number."""
    file: tuple[int, int] | None = None
    """The case's device and inode. A copy of the file holds this record too, and must not act on it."""
    requests: tuple[str, ...] = ()
    """The keys of those to answer."""
    is_background: bool = True
    """False for a command or a Python program, which is not the app's to cancel."""
    state: Literal["running", "finished", "failed", "cancelled"] = "running"
    stage: str = "Starting"
    done: float = 0.0
    message: str = ""

    def process(self) -> psutil.Process | None:
        """None unless it is at work."""
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            is_same = abs(process.create_time() - self.process_started) < 2
            if self.state == "running" and is_same and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None
