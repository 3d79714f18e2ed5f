"""Case files, and ways to harm them."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from builders import filler
from stylotree.evidence.sources import Delivery
from stylotree.workflow.jobs import current_job, is_busy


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
