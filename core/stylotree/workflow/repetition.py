"""Computing a case's results again from its original files, and comparing."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.audit import alterations, altered_documents, format_1_entries
from stylotree.case.earlier import Earlier, earlier_results
from stylotree.case.store import Case
from stylotree.evidence.checks.screening import measured
from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.intake import Accepted, examine
from stylotree.questions.attribution.result import Attribution
from stylotree.questions.verification.result import PairResult
from stylotree.workflow.attribution import is_current, run_attribution, stored_attribution
from stylotree.workflow.provenance import other_makers
from stylotree.workflow.verification import current_results, run_verifications

# In log10. Other processors round differently, above all in the encoder.
TOLERANCE = 0.05


@dataclass(frozen=True)
class Repetition:
    results: int
    differences: list[str]
    notes: list[str]
    """What an earlier method, or another version, model or reader, accounts for. None of it shows an alteration."""

    @property
    def summary(self) -> str:
        outcome = f"Differences: {len(self.differences):,}." if self.differences else "Nothing differs."
        if self.notes and not self.differences:
            outcome = "Nothing points to an alteration."
        return f"Results computed again from the original files: {self.results:,}. {outcome}"


def rerun(case: Case, progress: Progress = silent) -> Repetition:
    """In a copy held in memory, with no stored parse or model. The case itself is not touched."""
    attribution, earlier, log = stored_attribution(case), earlier_results(case), case.log()
    stored = {request: case.result(request.result_name, PairResult) for request in current_results(case)}
    pairs = {request: result for request, result in stored.items() if result}
    if not (attribution or pairs or earlier.conclusions or earlier.alterations):
        raise StylotreeError("The case has no result to compute again. Run the analysis first.")
    makers = other_makers(case, log, "attribution") | other_makers(case, log, "verification")
    readers = case.readers()
    # What this version cannot make again has only the log to vouch for it.
    rests_on_log = format_1_entries(case, log) or makers or set(readers.values()) != {VERSION}
    differences, notes = alterations(case) if rests_on_log else [], list(_earlier_notes(earlier))

    def sort(name: str, subject: str, found: list[str]) -> None:
        if name in makers:
            outcome = "Computed again, it differs as follows." if found else "Computed again, it is the same."
            notes.extend([f"{subject} was made by {makers[name]}. {outcome}", *found])
        else:
            differences.extend(found)

    if attribution and not is_current(case) and "attribution" not in makers:
        differences.append("The evidence, the settings or the models changed after the stored attribution.")
    with Case.create(None, "Rerun") as copy:
        for key, value in case.details().items():
            copy.set_detail(key, value)
        copy.add(list(_read_again(case, differences, notes)), readers)
        if attribution:
            found = _attribution_differences(attribution, run_attribution(copy, progress))
            sort("attribution", "The attribution", list(found))
        again = run_verifications(copy, progress) if pairs else {}
        for request, old in pairs.items():
            found = _pair_differences(old, again.get(request))
            sort(request.result_name, f"The verification of {old.name}", list(found))
    return Repetition(len(attribution.scored if attribution else ()) + len(pairs), differences, notes)


def keep_rerun(case: Case, progress: Progress = silent) -> None:
    """For the app, which runs it as a job."""
    repetition = rerun(case, progress)
    case.record("rerun finished", differences=len(repetition.differences))
    case.save_result("rerun", case.last_seal(), repetition, holds_text=False)


def latest_rerun(case: Case) -> Repetition | None:
    """None once anything has been done since."""
    return case.result("rerun", Repetition) if case.basis_of("rerun") == case.last_seal() else None


def _earlier_notes(earlier: Earlier) -> Iterator[str]:
    for one in earlier.conclusions:
        yield (
            f"The {one.task} of {one.subject} (“{one.conclusion}”) was made by an earlier method, which this version "
            "cannot run. It is as the log sealed it."
        )


def _read_again(case: Case, differences: list[str], notes: list[str]) -> Iterator[Accepted]:
    """A text that another version read is taken as stored, provided that the log vouches for it."""
    others = {number for number, version in case.readers().items() if version != VERSION}
    vouched = others - set(altered_documents(case, case.log())) if others else set()
    for document in case.all_documents():
        file = Submission(document.name, case.original(document), document.role, format=document.format)
        try:
            content = case.content(document)
        except msgspec.DecodeError:
            differences.append(f"The exclusions of {document.name} cannot be read.")
            continue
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


def _attribution_differences(old: Attribution, new: Attribution) -> Iterator[str]:
    if old.parser != new.parser:
        yield f"The parser was {old.parser}, and is now {new.parser}."
    before, after = (f"{run.validation.accuracy:.1%}" if run.validation else "unknown" for run in (old, new))
    if before != after:
        yield f"The validation accuracy was {before}, and is now {after}."
    again = {result.document: result for result in new.scored}
    for result in old.scored:
        now = again.pop(result.document, None)
        if now is None or now.conclusion != result.conclusion:
            yield f"{result.file} was “{result.conclusion}”, and is now “{now.conclusion if now else 'Not examined'}”."
            continue
        scores = {entry.author: entry.score for entry in now.ranking}
        moved = max(abs(entry.score - scores.get(entry.author, float("inf"))) for entry in result.ranking)
        if moved > TOLERANCE or len(scores) != len(result.ranking):
            yield f"The scores of {result.file} differ, by up to {moved:.3f}. The conclusion is the same."
    yield from (f"{result.file} has no stored result." for result in again.values())


def _pair_differences(old: PairResult, new: PairResult | None) -> Iterator[str]:
    if new is None or new.verbal != old.verbal or (new.score is None) != (old.score is None):
        yield f"The pair {old.name} was “{old.conclusion}”, and is now “{new.conclusion if new else 'Not examined'}”."
    elif abs((old.score or 0) - (new.score or 0)) > TOLERANCE:
        yield f"The score of the pair {old.name} was {old.score}, and is now {new.score}."
    elif abs((old.log10_lr or 0) - (new.log10_lr or 0)) > TOLERANCE:
        yield f"The log ratio of the pair {old.name} was {old.log10_lr}, and is now {new.log10_lr}."
