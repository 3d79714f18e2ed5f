"""The process that runs a case's background job."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from stylotree.base.errors import EXPECTED_FAILURES, explain_failure
from stylotree.base.progress import Progress
from stylotree.case.job import read_job, write_job
from stylotree.case.store import Case
from stylotree.workflow.attribution import run_attribution
from stylotree.workflow.cross_checks import ask_other_methods
from stylotree.workflow.experiments import run_experiment
from stylotree.workflow.repetition import keep_rerun
from stylotree.workflow.reporting import make_report
from stylotree.workflow.verification import run_verifications

TASKS: dict[str, Callable[[Case, Progress], object]] = {
    "attribution": run_attribution,
    "verification": run_verifications,
    "experiment": run_experiment,
    "report": make_report,
    "other methods": ask_other_methods,
    "rerun": keep_rerun,
}
_SECONDS_BETWEEN_UPDATES = 1.0


def work(case: Case) -> None:
    with case.connection:
        case.connection.execute("BEGIN IMMEDIATE")  # waits until the starter has written the job
        job = read_job(case)
    assert job is not None
    last_update = 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal last_update
        if done == 0 or time.monotonic() - last_update > _SECONDS_BETWEEN_UPDATES:
            write_job(case, replace(job, stage=stage, done=float(done)))
            last_update = time.monotonic()

    try:
        TASKS[job.task](case, progress)
    except Exception as error:
        write_job(case, replace(job, state="failed", message=explain_failure(error)))
        case.record(f"{job.task} failed", cause=type(error).__name__)
        if not isinstance(error, EXPECTED_FAILURES):
            raise
    else:
        write_job(case, replace(job, state="finished"))


if __name__ == "__main__":
    with Case.open(Path(sys.argv[1])) as opened:
        work(opened)
