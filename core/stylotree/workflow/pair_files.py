"""Files on disk to the pairs that a case is asked to verify."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.case.store import Case
from stylotree.evidence.document import Finding, Submission
from stylotree.evidence.sources import Delivery
from stylotree.questions.texts import disputed_texts
from stylotree.questions.verification.request import PairRequest
from stylotree.questions.verification.result import PairResult
from stylotree.workflow.evidence import add_delivery


@dataclass(frozen=True)
class PairFiles:
    name: str
    known: list[Submission]
    questioned: list[Submission]
    findings: list[Finding]


def pairs_with(known: Path, questioned: Sequence[Path | str]) -> list[PairFiles]:
    known_files, questioned_files = Delivery.of_paths([known]), Delivery.of_paths(questioned)
    pairs = [PairFiles(file.name, known_files.files, [file], known_files.findings) for file in questioned_files.files]
    pairs += [PairFiles(finding.file, known_files.files, [], [finding]) for finding in questioned_files.findings]
    if not pairs:
        raise StylotreeError(f"{', '.join(map(str, questioned))} holds no file. Name the questioned texts.")
    return pairs


def problem_pairs(folder: Path) -> list[PairFiles]:
    problems: dict[str, PairFiles] = {}
    for file in Delivery.of_paths([folder]).files:
        name, _, own_name = file.name.rpartition("/")
        if name and own_name.lower().startswith(("known", "unknown")):
            pair = problems.setdefault(name, PairFiles(name, [], [], []))
            (pair.known if own_name.lower().startswith("known") else pair.questioned).append(file)
    if not problems:
        raise StylotreeError(f"{folder} holds no problem. Lay them out as NAME/known01.txt and NAME/unknown.txt.")
    return list(problems.values())


def request_pairs(case: Case, pairs: Sequence[PairFiles]) -> tuple[list[PairRequest | PairResult], list[Finding]]:
    """A request for each pair, or its refusal if a side has no usable file."""
    outcomes: list[PairRequest | PairResult] = []
    findings: list[Finding] = []
    for pair in pairs:
        known, questioned = (add_delivery(case, Delivery(side), "compared") for side in (pair.known, pair.questioned))
        refused = [*pair.findings, *known.refused, *questioned.refused]
        findings += refused
        if known.documents and len(disputed_texts(questioned.documents)) == 1:
            outcomes.append(PairRequest.of(pair.name, known.documents, questioned.documents))
        else:
            lack = "A pair takes at least one known text and exactly one questioned text."
            outcomes.append(PairResult(pair.name, None, None, None, " ".join([lack, *(f.message for f in refused)])))
    return outcomes, list(dict.fromkeys(findings))
