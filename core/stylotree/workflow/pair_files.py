"""Files on disk to the pairs that a case is asked to verify."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import listed
from stylotree.case.answers import evidence_of
from stylotree.case.store import Case, in_order
from stylotree.case.writers import known_writer, name_known_writer
from stylotree.evidence.authors import submissions
from stylotree.evidence.checks.near_copies import near_copies
from stylotree.evidence.document import Document, Finding, Submission
from stylotree.evidence.people import are_one_name, people_of
from stylotree.evidence.sources import Delivery
from stylotree.questions.texts import batch_name, disputed_texts
from stylotree.questions.verification.request import PairRequest
from stylotree.questions.verification.result import PairResult
from stylotree.workflow.batches import judge_language_together
from stylotree.workflow.casework import TOGETHER, apart_from
from stylotree.workflow.evidence import Receipt, set_in_use, take_in
from stylotree.workflow.intake import Intake, remarks_on

_NO_NAMES = ("known", "text", "document", "desktop", "download", "sample", "evidence", "new folder")


@dataclass(frozen=True)
class PairFiles:
    name: str
    known: list[Submission]
    questioned: list[Submission]
    findings: list[Finding]


def pairs_with(known: Delivery, questioned: Delivery, paths: Sequence[Path | str], together: bool) -> list[PairFiles]:
    """One for each questioned file, for each sender of messages, or for all of them together."""
    files, refused = submissions(apart_from(known, questioned), "compared")
    if clash := several_writers(files):
        raise StylotreeError(f"{clash} Choose one with --known-sender.")
    asked, lost = submissions(questioned, "compared")
    sides: dict[object, list[Submission]] = {}
    for number, file in enumerate(asked):
        is_message = file.format == "message" and file.sender
        sides.setdefault(None if together else file.sender if is_message else number, []).append(file)
    remarks = [*refused, *remarks_on(known), *remarks_on(questioned)]
    pairs = [PairFiles(own[0].name, files, own, remarks + lost * together) for own in sides.values()]
    pairs += [PairFiles(finding.file, files, [], [finding]) for finding in lost if not (together and pairs)]
    if not pairs:
        raise StylotreeError(f"{', '.join(map(str, paths))} holds no file. Name the questioned texts.")
    return pairs


def several_writers(known: Sequence[Submission | Document]) -> str | None:
    """A chat or a mailbox must not pass for one person's writing."""
    people = sorted(set(people_of(text.sender for text in known if text.sender).values()))
    return None if are_one_name(people) else f"The known side holds messages from {listed(people)}."


def name_writer(case: Case, pairs: Sequence[PairRequest], known: Path | str | None, name: str | None) -> None:
    """A folder stands for its writer, as in an attribution, if it is written like a name and nothing else is."""
    if name is None:
        evidence, folder = evidence_of(case), Path(known).absolute().name if known and Path(known).is_dir() else ""
        is_name = folder[:1].isalpha() and not folder[0].islower() and not folder.lower().startswith(_NO_NAMES)
        name, pairs = folder * is_name, [pair for pair in pairs if not known_writer(case, evidence, pair)]
    name_known_writer(case, pairs, name)


def problem_pairs(delivery: Delivery, folder: Path | str) -> list[PairFiles]:
    problems: dict[str, PairFiles] = {}
    for file in delivery.files:
        name, _, own_name = file.name.rpartition("/")
        if name and own_name.lower().startswith(("known", "unknown")):
            pair = problems.setdefault(name, PairFiles(name, [], [], []))
            (pair.known if own_name.lower().startswith("known") else pair.questioned).append(file)
    if not problems:
        raise StylotreeError(f"{folder} holds no problem. Lay them out as NAME/known01.txt and NAME/unknown.txt.")
    return list(problems.values())


def request_pairs(
    case: Case, pairs: Sequence[PairFiles], together: bool
) -> tuple[list[PairRequest | PairResult], list[Finding]]:
    """A request for each pair, or its refusal if a side has no usable file."""
    outcomes: list[PairRequest | PairResult] = []
    findings: list[Finding] = []
    taken: dict[int, Receipt] = {}

    def side(files: list[Submission]) -> Receipt:
        """Pairs often share their known side."""
        if id(files) not in taken:
            as_compared = [replace(file, role="compared", author=None) for file in files]
            taken[id(files)] = take_in(case, Intake.of_files(case, as_compared, [], "compared", exactly=True))
            set_in_use(case, taken[id(files)].present, True)
        return taken[id(files)]

    for pair in pairs:
        known, questioned = side(pair.known), side(pair.questioned)
        refused = [*pair.findings, *known.refused, *questioned.refused]
        findings += refused
        if together:
            judge_language_together(case, questioned.documents)
        theirs, asked = (_counted_once(case, receipt.documents, findings) for receipt in (known, questioned))
        texts = disputed_texts(asked)
        if theirs and (len(texts) == 1 or (texts and together)):
            name = batch_name(TOGETHER, asked) if len(texts) > 1 else texts[0].name
            name = pair.name if len(questioned.documents) == 1 else name
            outcomes.append(PairRequest.of(name, in_order(theirs), in_order(asked)))
        else:
            lack = "A pair takes at least one known text and exactly one questioned text."
            outcomes.append(PairResult(pair.name, None, None, None, " ".join([lack, *(f.message for f in refused)])))
    return outcomes, list(dict.fromkeys(findings))


def _counted_once(case: Case, side: Sequence[Document], findings: list[Finding]) -> list[Document]:
    copies = near_copies([(document, case.content(document)) for document in side])
    findings += copies.values()
    return [document for number, document in enumerate(side) if number not in copies]
