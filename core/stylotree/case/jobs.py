"""One job at a time on a case: in a process of its own, which survives a click or a reload, or in the caller's."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import psutil

from stylotree.base.errors import StylotreeError
from stylotree.case.job import Job
from stylotree.case.store import Case

_SECONDS_BETWEEN_LOOKS = 0.1


def start_job(case: Case, task: str, requests: Iterable[str] = ()) -> None:
    """Does nothing if the case already has a job running."""
    with case.transaction():
        if is_busy(case):
            return
        # -P keeps the working folder, which may hold evidence, off the import path.
        command = [sys.executable, "-P", "-m", "stylotree.workflow.worker", str(case.path)]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        write_job(case, replace(_job_of(case, task, process.pid), requests=tuple(requests)))
    threading.Thread(target=process.wait, daemon=True).start()


@contextmanager
def working_on(path: Path | None, title: str, start: Path | None = None) -> Iterator[Case]:
    """The case at `path`, new if need be, for the caller alone. With no path, in memory: blank, or as `start` is."""
    with Case.copy_in_memory(start) if start else Case.open_or_create(path, title) as case:
        with changing(case):
            write_job(case, replace(_job_of(case, "command", os.getpid()), is_background=False))
        case.holds_job = True
        try:
            yield case
        finally:
            with case.transaction() as transaction:
                transaction.execute("DELETE FROM job")


@contextmanager
def changing(case: Case) -> Iterator[None]:
    """A transaction for the evidence or the settings. A job reads them as it goes, so it must not be another's."""
    with case.transaction():
        require_idle(case)
        yield


def require_idle(case: Case) -> None:
    if not case.holds_job and (job := current_job(case)) and job.state == "running":
        raise StylotreeError(
            "The case is being analysed by the app, perhaps in another tab. Wait for that, or cancel it there."
            if job.is_background
            else f"Another command is working on {case.path}. Wait for it to finish, or name another case."
        )


def current_job(case: Case) -> Job | None:
    job = _read_job(case)
    if job and job.state == "running" and job.process() is None and _read_job(case) == job:
        return replace(job, state="failed", message="The work was interrupted. Nothing saved was lost: start it again.")
    return job


def is_busy(case: Case) -> bool:
    job = current_job(case)
    return job is not None and job.state == "running"


def wait_for_job(case: Case, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while is_busy(case) and time.monotonic() < deadline:
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def cancel_job(case: Case) -> None:
    with case.transaction():  # so that the job is not stopped in the middle of a change
        job = current_job(case)
        process = job.process() if job and job.is_background else None
        if job is None or process is None:
            return
        with suppress(psutil.NoSuchProcess):
            process.kill()  # its parser workers follow by themselves
        write_job(case, replace(job, state="cancelled"))
        case.record(f"{job.task} cancelled")


def write_job(case: Case, job: Job) -> None:
    with case.transaction() as transaction:
        transaction.execute("REPLACE INTO job VALUES (1, ?)", (msgspec.json.encode(job).decode(),))


def _read_job(case: Case) -> Job | None:
    for (state,) in case.connection.execute("SELECT state FROM job").fetchall():
        with suppress(msgspec.DecodeError):
            job = msgspec.json.decode(state, type=Job)
            return job if job.file == _file_of(case) else None
    return None


def _job_of(case: Case, task: str, pid: int) -> Job:
    return Job(task, pid, psutil.Process(pid).create_time(), _file_of(case))


def _file_of(case: Case) -> tuple[int, int] | None:
    status = case.path.stat() if case.path else None
    return (status.st_dev, status.st_ino) if status else None
