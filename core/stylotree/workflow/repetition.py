"""Computing a case's results again from its original files, and comparing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from stylotree.attribution.result import Attribution
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.intake import Accepted, examine
from stylotree.evidence.screening import measured
from stylotree.progress import Progress, silent
from stylotree.verification.result import PairResult
from stylotree.workflow.attribution import is_current, run_attribution, stored_attribution
from stylotree.workflow.verification import current_results, run_verifications

# Other processors round differently.
TOLERANCE = 1e-3


@dataclass(frozen=True)
class Repetition:
    results: int
    differences: list[str]

    @property
    def summary(self) -> str:
        outcome = f"Differences: {len(self.differences):,}." if self.differences else "Nothing differs."
        return f"Results computed again from the original files: {self.results:,}. {outcome}"


def rerun(case: Case, progress: Progress = silent) -> Repetition:
    """In a copy held in memory, with no stored text, parse or model. The case itself is not touched."""
    attribution = stored_attribution(case)
    pairs = {request: case.result(request.result_name, PairResult) for request in current_results(case)}
    if attribution is None and not any(pairs.values()):
        raise StylotreeError("The case has no result to compute again. Run the analysis first.")
    differences: list[str] = []
    if attribution and not is_current(case):
        differences.append("The evidence, the settings or Stylotree's version changed after the stored attribution.")
    with Case.create(None, "Rerun") as copy:
        for key, value in case.details().items():
            copy.set_detail(key, value)
        copy.add(list(_read_again(case, differences)))
        if attribution:
            differences += _attribution_differences(attribution, run_attribution(copy, progress))
        if any(pairs.values()):
            again = run_verifications(copy, progress)
            differences += [
                d for request, old in pairs.items() if old for d in _pair_differences(old, again.get(request))
            ]
    return Repetition(len(attribution.scored if attribution else ()) + sum(map(bool, pairs.values())), differences)


def keep_rerun(case: Case, progress: Progress = silent) -> None:
    """For the app, which runs it as a job."""
    repetition = rerun(case, progress)
    case.record("rerun finished", differences=len(repetition.differences))
    case.save_result("rerun", case.last_seal(), repetition, holds_text=False)


def latest_rerun(case: Case) -> Repetition | None:
    """None once anything has been done since."""
    return case.result("rerun", Repetition) if case.basis_of("rerun") == case.last_seal() else None


def _read_again(case: Case, differences: list[str]) -> Iterator[Accepted]:
    for document in case.all_documents():
        file = Submission(document.name, case.original(document), document.role, format=document.format)
        try:
            fresh, content = examine(file, document.encoding or None).content, case.content(document)
        except Refusal as refusal:
            differences.append(refusal.about(document.name).message)
            continue
        if fresh.text == content.text:
            fresh = replace(fresh, exclusions=content.exclusions)
        else:
            differences.append(f"The stored text of {document.name} is not what its original file gives.")
        yield Accepted(measured(document, fresh), file.data, fresh)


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
    elif abs((old.score or 0) - (new.score or 0)) > 5 * TOLERANCE:
        yield f"The score of the pair {old.name} was {old.score}, and is now {new.score}."
    elif abs((old.log10_lr or 0) - (new.log10_lr or 0)) > 50 * TOLERANCE:
        yield f"The log ratio of the pair {old.name} was {old.log10_lr}, and is now {new.log10_lr}."
