"""The results of a case's requests: running them, storing them, and telling whether they still hold."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import listed
from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.cache import CaseCache
from stylotree.case.details import UNREAD_AUTHORS
from stylotree.case.earlier_experiment import earlier_experiment
from stylotree.case.jobs import current_job, start_job
from stylotree.case.migrations import FORMAT_1
from stylotree.case.requests import ask, requests_of
from stylotree.case.screening import screen
from stylotree.case.settings import settings_of
from stylotree.case.store import Case
from stylotree.questions.catalogue import QUESTIONS
from stylotree.questions.evidence import Evidence
from stylotree.questions.request import Basis, R, Request

_VERSION = "the version of Stylotree"
SOFTWARE = (_VERSION, "the model")
"""The parts of a basis that are not the case's own."""


def evidence_of(case: Case) -> Evidence:
    held = case.all_documents(), case.content, case.findings(), case.refusals()
    return Evidence(*held, settings_of(case), CaseCache(case), json.loads(case.detail(UNREAD_AUTHORS) or "{}"))


@dataclass(frozen=True, eq=False)
class Answer(Generic[R]):
    """A request, with whatever the case holds for it."""

    case: Case
    evidence: Evidence
    request: Request[R]
    is_withdrawn: bool = False

    @cached_property
    def title(self) -> str:
        return self.request.title(self.evidence)

    @cached_property
    def obstacle(self) -> str | None:
        return self.request.obstacle(self.evidence)

    @cached_property
    def result(self) -> R | None:
        """The latest, whether or not it still holds."""
        key, query = self.request.key, "SELECT checksum, basis FROM results WHERE name = ?"
        stamp = self.case.connection.execute(query, (key,)).fetchone()
        if stamp is None:
            earlier: Any = earlier_experiment(self.case, self.request)
            return earlier  # type: ignore[no-any-return]
        return self.evidence.cache.remembered(key, str(stamp), lambda: self.case.result(key, self.request.result_type))

    @cached_property
    def changes(self) -> dict[str, str]:
        """The parts of its basis that differ since the result was made, each with a phrase for the analyst."""
        then = {}
        with suppress(ValueError, TypeError):
            then = dict(json.loads(self.case.basis_of(self.request.key) or ""))
        if not then:  # formats 1 and 2 kept one digest of it all
            return {_VERSION: _VERSION}
        now = basis_of(self.request, self.evidence)
        return {part: _phrase(part, then.get(part), now[part]) for part in now if then.get(part, "") != now[part]}

    @property
    def is_current(self) -> bool:
        return not self.changes

    @property
    def _was_erased(self) -> bool:
        return any("erased" in e.facts and e.facts.get("result") == self.request.key for e in self.case.log())

    @property
    def why_not_current(self) -> str:
        if self.is_current:
            return ""
        if self.result is None and self._was_erased:
            state = "Its result was erased, since it quoted words that the case no longer holds."
        elif self.result is None:
            is_earlier = self.case.basis_of(FORMAT_1 + self.request.key) is not None
            state = "Only an earlier method has answered it." if is_earlier else f"{self.title} has no result yet."
        else:
            state = f"What has changed since it was made: {listed(list(self.changes.values()))}."
        return f"{state} {self.obstacle or ''}".strip()


def answers_of(case: Case, question: str | None = None) -> list[Answer[Any]]:
    """Of one question or of all, in the order of the report. Those that are withdrawn are among them."""
    evidence, requests = evidence_of(case), requests_of(case)
    return [
        Answer(case, evidence, request, is_withdrawn)
        for kind in ([question] if question else QUESTIONS)
        for request, is_withdrawn in requests.items()
        if request.question == kind
    ]


def due(answers: Sequence[Answer[R]]) -> list[Request[R]]:
    """Those that a run would bring up to date."""
    return [one.request for one in answers if not (one.is_withdrawn or one.is_current or one.obstacle)]


def run(case: Case, requests: Sequence[Request[R]], progress: Progress = silent) -> list[R]:
    """Each result is stored and sealed as soon as it is ready."""
    screen(case, progress)
    evidence, results = evidence_of(case), {}
    if obstacle := next(filter(None, (request.obstacle(evidence) for request in requests)), None):
        raise StylotreeError(obstacle)
    ask(case, requests)
    for question, kind in QUESTIONS.items():
        if own := [request for request in dict.fromkeys(requests) if request.question == question]:
            with case.transaction():
                for request in own:
                    case.record(f"{question} started", request=request.key)
            for request, result in zip(own, kind.answer(own, evidence, progress), strict=True):
                case.save_sealed(f"{question} finished", request.key, json.dumps(basis_of(request, evidence)), result)
                results[request] = result
    return [results[request] for request in requests]


def start_answering(case: Case, requests: Sequence[Request[Any]]) -> None:
    """As `run`, in the background. A second click finds the job at work, and does nothing."""
    with case.transaction():
        job = current_job(case)
        if not (job and job.state == "running" and job.requests == tuple(request.key for request in requests)):
            ask(case, requests)
            questions = {request.question for request in requests}
            start_job(case, questions.pop() if len(questions) == 1 else "analysis", (one.key for one in requests))


def basis_of(request: Request[Any], evidence: Evidence) -> Basis:
    return request.basis(evidence) | {_VERSION: VERSION}


def _phrase(part: str, then: str | None, now: str) -> str:
    before, after = (str(digest).partition(" ")[0] for digest in (then, now))
    is_telling = part == _VERSION or (part.endswith("texts") and before != after)
    return f"{part} ({before} then, {after} now)" if is_telling else part
