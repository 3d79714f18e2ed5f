"""Case files, and ways to harm them."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from builders import filler
from stylotree.case.answers import answers_of, evidence_of, run
from stylotree.case.jobs import current_job, is_busy
from stylotree.evidence.by_hand import places_of
from stylotree.evidence.sources import Delivery
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.ui.attribution.analysis import attribution_of, examination_of
from stylotree.workflow.corrections import exclude


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute(statement).rowcount


def many_texts(count):
    return Delivery.of_uploads((f"{n}.txt", filler(n, 2000).encode()) for n in range(count))


DATA = Path(__file__).with_name("data")


def wait_for(case):
    deadline = time.monotonic() + 120
    while is_busy(case) and time.monotonic() < deadline:
        time.sleep(0.1)
    return current_job(case)


def run_attribution(case):
    return run(case, [AttributionRequest()])[0]


def stored_attribution(case):
    return attribution_of(case).result


def is_current(case):
    return attribution_of(case).is_current


def examined(case):
    return examination_of(attribution_of(case))


def current_results(case):
    """By pair, its result if that still holds."""
    return {one.request: one.result if one.is_current else None for one in answers_of(case, "verification")}


def kept_out(case, role=None):
    return evidence_of(case).kept_out(role)


def remarks(case):
    return evidence_of(case).remarks()


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def named(case, name):
    return next(document for document in case.all_documents() if document.name == name)


def exclude_passage(case, document, typed):
    places = places_of(case.content(document), typed)
    assert places
    exclude(case, document, places)
