"""What a case has been asked. A request is never dropped: one that is withdrawn can be restored, with its result."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from stylotree.case.jobs import changing
from stylotree.case.migrations import FORMAT_1
from stylotree.case.store import Case
from stylotree.published.experiments.grid import Grid
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.catalogue import QUESTIONS
from stylotree.questions.experiment import ExperimentRequest
from stylotree.questions.request import Request
from stylotree.questions.verification.request import PairRequest

REQUESTS = "requests"
ASKED, WITHDRAWN, RESTORED = "requested", "withdrawn", "restored"
# Of a list that was altered, which the check reports.
_UNREADABLE = (ValueError, TypeError, KeyError, msgspec.MsgspecError)


def requests_of(case: Case) -> dict[Request[Any], bool]:
    """In the order of asking, each with whether it is withdrawn."""
    with suppress(*_UNREADABLE):
        if not (stored := case.detail(REQUESTS)):
            return dict.fromkeys(earlier_requests(case), False)
        return {msgspec.convert(fields, QUESTIONS[kind]): flag for kind, fields, flag in json.loads(stored)}
    return {}


def ask(case: Case, requests: Sequence[Request[Any]]) -> None:
    """Asking a withdrawn request again restores it."""
    _mark(case, requests, is_withdrawn=False)


def withdraw(case: Case, request: Request[Any]) -> None:
    _mark(case, [request], is_withdrawn=True)


def _mark(case: Case, requests: Sequence[Request[Any]], is_withdrawn: bool) -> None:
    with changing(case):
        before = requests_of(case)
        if changed := [request for request in dict.fromkeys(requests) if before.get(request) != is_withdrawn]:
            after = before | dict.fromkeys(changed, is_withdrawn)
            rows = [(request.question, request, flag) for request, flag in after.items()]
            seal = case.write_detail(REQUESTS, msgspec.json.encode(rows).decode())
            for request in changed:
                action = WITHDRAWN if is_withdrawn else RESTORED if request in before else ASKED
                case.record(f"{request.question} {action}", request=request.key, **seal)


def earlier_requests(case: Case) -> Iterator[Request[Any]]:
    """Formats 1 and 2 kept each kind in its own way."""
    if case.basis_of("attribution") or case.basis_of(f"{FORMAT_1}attribution"):
        yield AttributionRequest()
    for pair in json.loads(case.detail("pairs") or "[]"):
        yield PairRequest(pair["name"], tuple(pair["known"]), (pair["questioned"],))
    if grid := case.detail("grid"):
        labels = json.loads(case.detail("test labels") or "{}")
        yield ExperimentRequest(msgspec.json.decode(grid, type=Grid), tuple((int(n), labels[n]) for n in labels))
