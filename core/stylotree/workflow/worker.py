"""The process that runs a case's background job."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from stylotree.base.errors import EXPECTED_FAILURES, explain_failure
from stylotree.base.process import own_this_process
from stylotree.base.progress import Progress
from stylotree.case.answers import answers_of, run
from stylotree.case.jobs import current_job, write_job
from stylotree.case.requests import requests_of
from stylotree.case.rerun import keep_rerun
from stylotree.case.store import Case
from stylotree.questions.attribution.cross_checks import all_baselines
from stylotree.questions.attribution.examination import Examination
from stylotree.report.outline import make_report
from stylotree.workflow.archive import READING, read_archive
from stylotree.workflow.first_views import prepare_first_views


def _ask_baselines(case: Case, progress: Progress) -> None:
    for answer in answers_of(case, "attribution"):
        if answer.is_current and answer.result:
            all_baselines(Examination(answer.evidence, answer.result), progress)


_TASKS: dict[str, Callable[[Case, Progress], object]] = {
    "report": make_report,
    "rerun": keep_rerun,
    "baselines": _ask_baselines,
    READING: read_archive,
}
"""Any other job answers its requests."""
_SECONDS_BETWEEN_UPDATES = 1.0


def work(case: Case) -> None:
    with case.transaction():  # waits until the starter has written the job
        job = current_job(case)
    if job is None:
        return
    case.holds_job = True
    last_update = 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal last_update
        if done == 0 or time.monotonic() - last_update > _SECONDS_BETWEEN_UPDATES:
            write_job(case, replace(job, stage=stage, done=float(done)))
            last_update = time.monotonic()

    try:
        if job.task in _TASKS:
            _TASKS[job.task](case, progress)
        else:
            run(case, [request for request in requests_of(case) if request.key in job.requests], progress)
            prepare_first_views(case, progress)
    except Exception as error:
        write_job(case, replace(job, state="failed", message=explain_failure(error)))
        case.record(f"{job.task} failed", cause=type(error).__name__)
        if not isinstance(error, EXPECTED_FAILURES):
            raise
    else:
        write_job(case, replace(job, state="finished"))


if __name__ == "__main__":
    own_this_process()
    with Case.open(Path(sys.argv[1])) as opened:
        work(opened)
