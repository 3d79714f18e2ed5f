"""Whole jobs in one call, for Python programs and the command line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from stylotree.attribution.result import Attribution
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.canonical import fold
from stylotree.evidence.document import Refusal
from stylotree.evidence.readers import extract
from stylotree.evidence.sources import Delivery
from stylotree.features.layers import LabelledTrees
from stylotree.features.presets import PRESETS
from stylotree.features.sngrams import SnGrams
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.progress import Progress, silent
from stylotree.verification.result import Verification
from stylotree.workflow.attribution import preset_of, run_attribution
from stylotree.workflow.evidence import use_exactly
from stylotree.workflow.jobs import is_busy
from stylotree.workflow.pair_files import pairs_with, problem_pairs, request_pairs
from stylotree.workflow.reporting import make_report
from stylotree.workflow.verification import Request, choose_model, run_verifications

PathLike = Path | str


def attribute(
    known: PathLike,
    questioned: PathLike | Iterable[PathLike],
    *,
    preset: str = "default",
    case: PathLike | None = None,
    report: PathLike | None = None,
    progress: Progress = silent,
) -> Attribution:
    """Ranks the candidates for each questioned text.

    `known` is a folder with one sub-folder per author, or a zip of one. `questioned` is files or folders.
    With `case`, everything is kept in that file; without it, nothing is written but the `report` PDF.
    """
    if preset not in PRESETS:
        raise StylotreeError(f"There is no preset {preset!r}. Choose one of {', '.join(PRESETS)}.")
    check_destination(report)
    questioned_paths = _paths(questioned)
    known_files, questioned_files = Delivery.of_paths([known]), Delivery.of_paths(questioned_paths)
    if not questioned_files.files and not questioned_files.findings:
        raise StylotreeError(f"{', '.join(map(str, questioned_paths))} holds no file. Name the disputed texts.")
    with working_case(case, Path(known)) as opened:
        use_exactly(opened, known_files, "known", progress)
        use_exactly(opened, questioned_files, "disputed", progress)
        if preset != preset_of(opened):
            opened.set_detail("preset", preset)
        attribution = run_attribution(opened, progress)
        if report is not None:
            Path(report).write_bytes(make_report(opened, progress))
        return attribution


def verify(
    known: PathLike | None = None,
    questioned: PathLike | Iterable[PathLike] = (),
    *,
    problems: PathLike | None = None,
    reference: PathLike | None = None,
    model: PathLike | None = None,
    case: PathLike | None = None,
    report: PathLike | None = None,
    progress: Progress = silent,
) -> Verification:
    """Weighs whether the writer of `known`, a file or folder, also wrote each questioned text.

    `problems` stands for both: a folder of `<name>/known*.txt` and `<name>/unknown.txt`. `reference` has one
    sub-folder for each of several other writers. `model` is a folder from `stylotree train-verifier`.
    """
    check_destination(report)
    questioned_paths = _paths(questioned)
    if (known is not None, bool(questioned_paths)) != (problems is None,) * 2:
        raise StylotreeError(
            "Verification takes KNOWN and QUESTIONED, or else a folder of problems. Name one of the two."
        )
    pairs = problem_pairs(Path(problems)) if problems is not None else pairs_with(Path(str(known)), questioned_paths)
    reference_files = Delivery.of_paths([reference] if reference is not None else [])
    with working_case(case, Path(str(known or problems))) as opened:
        choose_model(opened, model)
        use_exactly(opened, reference_files, "reference", progress)
        if reference is not None and not opened.documents("reference"):
            raise StylotreeError(f"{reference} holds no usable text. Give each reference writer a sub-folder of texts.")
        requests, findings = request_pairs(opened, pairs)
        results = run_verifications(opened, progress)
        if report is not None:
            Path(report).write_bytes(make_report(opened, progress))
        answers = [results[request] if isinstance(request, Request) else request for request in requests]
        return Verification(answers, [*findings, *opened.refusals("reference")])


def _paths(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    return [paths] if isinstance(paths, Path | str) else list(paths)


def count_sngrams(
    file: PathLike, sngram_type: str, sizes: Sequence[int], max_children: int, lowercase: bool
) -> Counter[str]:
    family = SnGrams.of_type(sngram_type, sizes, max_children, lowercase)
    try:
        canonical = fold(extract(str(file), Path(file).read_bytes()).text)
        if not canonical:
            raise Refusal("empty", "it holds no words. Check that it is the right file.")
    except Refusal as refusal:
        raise StylotreeError(refusal.about(str(file)).message) from refusal
    [trees] = SpacyParser().parse([canonical])
    return Counter(family.notations(LabelledTrees(trees)))


def working_case(path: PathLike | None, evidence: Path) -> Case:
    """The case at `path`, new if need be; one in memory where there is no path."""
    if path is None:
        return Case.create(None, evidence.resolve().stem)
    case = Case.open(Path(path)) if Path(path).exists() else Case.create(Path(path), Path(path).stem)
    if is_busy(case):
        raise StylotreeError(f"The app is working on {path}. Wait for it, or cancel it there.")
    return case


def check_destination(report: PathLike | None) -> None:
    """Before the long work, not after it."""
    if report is not None and (Path(report).is_dir() or not Path(report).parent.is_dir()):
        raise StylotreeError(f"The report cannot be saved as {report}. Name a file in a folder that exists.")
