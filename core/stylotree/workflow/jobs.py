"""Long work in a process of its own, so that it survives a click, a page switch and a reload."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace

import psutil

from stylotree.base.errors import StylotreeError
from stylotree.case.job import Job, read_job, write_job
from stylotree.case.store import Case


def start_job(case: Case, task: str) -> None:
    """Does nothing if the case already has a job running."""
    with case.connection:
        case.connection.execute("BEGIN IMMEDIATE")  # two tabs cannot both start one
        if is_busy(case):
            return
        # -P keeps the working folder, which may hold evidence, off the import path.
        command = [sys.executable, "-P", "-m", "stylotree.workflow.worker", str(case.path)]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        write_job(case, Job(task, process.pid, psutil.Process(process.pid).create_time()))
    threading.Thread(target=process.wait, daemon=True).start()


def current_job(case: Case) -> Job | None:
    job = read_job(case)
    if job and job.state == "running" and _process_of(job) is None and read_job(case) == job:
        return replace(job, state="failed", message="The work was interrupted. Nothing saved was lost: start it again.")
    return job


def is_busy(case: Case) -> bool:
    job = current_job(case)
    return job is not None and job.state == "running"


def require_idle(case: Case) -> None:
    """A job reads the evidence as it goes, so nobody else may change it meanwhile."""
    job = current_job(case)
    if job and job.state == "running" and job.pid != os.getpid():
        raise StylotreeError("The case is being analysed, perhaps in another tab. Wait for that, or cancel it.")


def cancel_job(case: Case) -> None:
    job = current_job(case)
    process = _process_of(job) if job and job.state == "running" else None
    if job is None or process is None:
        return
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # so that it starts no further workers
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                # The trackers outlive the rest by a moment, to release what the workers held.
                if "resource_tracker" not in " ".join(member.cmdline()):
                    member.kill()
    write_job(case, replace(job, state="cancelled"))
    case.record(f"{job.task} cancelled")


def _process_of(job: Job) -> psutil.Process | None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(job.pid)
        if abs(process.create_time() - job.process_started) < 2 and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None
