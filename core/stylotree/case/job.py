"""The state of a case's background job, kept in the case so that it outlives any page."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from stylotree.case.store import Case


@dataclass(frozen=True)
class Job:
    task: str
    pid: int
    process_started: float
    """Tells the job's process from a later one with the same number."""
    state: Literal["running", "finished", "failed", "cancelled"] = "running"
    stage: str = "Starting"
    done: float = 0.0
    message: str = ""


def read_job(case: Case) -> Job | None:
    row = case.connection.execute("SELECT state FROM job").fetchone()
    return msgspec.json.decode(row[0], type=Job) if row else None


def write_job(case: Case, job: Job) -> None:
    with case.connection as transaction:
        transaction.execute("REPLACE INTO job VALUES (1, ?)", (msgspec.json.encode(job).decode(),))
