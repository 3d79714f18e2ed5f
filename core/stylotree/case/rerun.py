"""Computing a case's results again from its original files, and comparing."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import listed
from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.answers import SOFTWARE, Answer, answers_of, evidence_of, run
from stylotree.case.audit import alterations, altered_documents
from stylotree.case.earlier import earlier_results
from stylotree.case.reports import RERUN
from stylotree.case.screening import keep_checks, screen
from stylotree.case.store import Case
from stylotree.evidence.checks.screening import measured
from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.intake import Accepted, examine


@dataclass(frozen=True)
class Rerun:
    results: int
    differences: list[str]
    notes: list[str]
    """What later work on the case, or other software, accounts for. None of it shows an alteration."""

    @property
    def summary(self) -> str:
        outcome = f"Differences: {len(self.differences):,}." if self.differences else "Nothing differs."
        if self.notes and not self.differences:
            outcome = "Nothing points to an alteration."
        return f"Results computed again from the original files: {self.results:,}. {outcome}"


def rerun(case: Case, progress: Progress = silent) -> Rerun:
    """In a copy held in memory, with no stored parse or model. The case itself is not touched."""
    differences, earlier = alterations(case), earlier_results(case)
    answers = [one for one in answers_of(case) if not one.is_withdrawn and _is_readable(one)]
    if not (answers or earlier.conclusions or differences):
        raise StylotreeError("The case has no result to compute again. Run the analysis first.")
    notes = [
        f"The {one.task} of {one.subject} (“{one.conclusion}”) was made by an earlier method, which this version "
        "cannot run. It is as the log sealed it."
        for one in earlier.conclusions
    ]
    with Case.open_or_create(None, "Rerun") as copy:
        for key, value in case.details().items():
            copy.set_detail(key, value)
        copy.add(list(_read_again(case, differences, notes)), case.readers())
        keep_checks(case, copy)
        screen(copy, progress)
        evidence, repeatable = evidence_of(copy), []
        for answer in answers:
            if set(answer.changes) - set(SOFTWARE) or answer.obstacle:
                notes.append(f"{answer.title} is out of date, and was not computed again. {answer.why_not_current}")
            elif obstacle := answer.request.obstacle(evidence):
                differences.append(f"{answer.title} cannot be computed from the original files. {obstacle}")
            else:
                repeatable.append(answer)
        results = run(copy, [answer.request for answer in repeatable], progress)
    for answer, again in zip(repeatable, results, strict=True):
        found = list(answer.result.differences(again)) if answer.result else []
        if answer.changes:
            outcome = "Computed again, it differs as follows." if found else "Computed again, it is the same."
            notes += [f"{answer.title} was made before a change in {listed(list(answer.changes.values()))}. {outcome}"]
        (notes if answer.changes else differences).extend(found)
    return Rerun(sum(result.count for result in results), differences, notes)


def keep_rerun(case: Case, progress: Progress = silent) -> None:
    """For the app, which runs it as a job."""
    case.save_sealed("rerun finished", RERUN, case.last_seal(), rerun(case, progress))


def _is_readable(answer: Answer[Any]) -> bool:
    """The check has reported a result that is damaged."""
    try:
        return answer.result is not None
    except sqlite3.DatabaseError:
        return False


def _read_again(case: Case, differences: list[str], notes: list[str]) -> Iterator[Accepted]:
    """A text that another version read is taken as stored, provided that the log vouches for it."""
    others = {number for number, version in case.readers().items() if version != VERSION}
    vouched = others - set(altered_documents(case, case.log())) if others else set()
    for document in case.all_documents():
        file = Submission(document.name, case.original(document), document.role, format=document.format)
        try:
            content = case.content(document)
        except msgspec.DecodeError:
            continue  # the check has reported it
        try:
            fresh, fault = examine(file, document.encoding or None).content, "reads its file differently"
        except Refusal as refusal:
            if document.id not in vouched:
                differences.append(refusal.about(document.name).message)
                continue
            fresh, fault = None, "refuses its file"
        if fresh is not None and fresh.text != content.text and document.id not in vouched:
            differences.append(f"The stored text of {document.name} is not what its original file gives.")
            content = fresh
        elif fresh is None or fresh.text != content.text:
            notes.append(
                f"A change of reader: another version of Stylotree read {document.name}, and this one {fault}. "
                "The file and the stored text are as the log sealed them, so the stored text stands."
            )
        yield Accepted(measured(document, content), file.data, content)
