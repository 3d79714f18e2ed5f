"""Whole jobs in one call, for Python programs and the command line."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.case.store import Case
from stylotree.evidence.document import Finding, Refusal, Role
from stylotree.evidence.intake import canonical_text
from stylotree.evidence.language import ENGLISH, detect_language
from stylotree.evidence.sources import Delivery
from stylotree.features.layers import LabelledTrees
from stylotree.features.sngrams import SnGrams
from stylotree.parsing.parsers import SPACY, ParserChoice
from stylotree.published.experiments.grid import Grid
from stylotree.questions.attribution.result import Attribution
from stylotree.questions.verification.result import Verification
from stylotree.workflow.attribution import run_attribution
from stylotree.workflow.corrections import overrule_language
from stylotree.workflow.cross_checks import with_cross_checks
from stylotree.workflow.evidence import use_exactly
from stylotree.workflow.experiments import Experiment, forget_test_set, label_test_set, plan_experiment, run_experiment
from stylotree.workflow.jobs import is_busy
from stylotree.workflow.pair_files import pairs_with, problem_pairs, request_pairs
from stylotree.workflow.reporting import make_report
from stylotree.workflow.screening import kept_out, remarks, screen
from stylotree.workflow.settings import choose_parser, choose_population, choose_preset
from stylotree.workflow.verification import Request, choose_model, run_verifications

PathLike = Path | str


def attribute(
    known: PathLike,
    questioned: PathLike | Iterable[PathLike] = (),
    *,
    preset: str = "default",
    population: str | None = None,
    parser: str = SPACY,
    parser_model: str | None = None,
    language: str | None = None,
    any_language: bool = False,
    reference: PathLike | None = None,
    cross_checks: bool = False,
    case: PathLike | None = None,
    report: PathLike | None = None,
    progress: Progress = silent,
) -> Attribution:
    """Ranks the candidates for each questioned text, and gives a verdict on it.

    `known` is a folder with one sub-folder per author, a zip of one, a mailbox or a table. So is `reference`, of
    writers who are no candidates. `questioned` is files or folders. With `case`, everything is kept in that file;
    without it, nothing is written but the `report` PDF.
    """
    check_destination(report)
    questioned_paths = as_paths(questioned)
    deliveries: dict[Role, Delivery] = {
        "known": Delivery.of_paths([known]),
        "disputed": Delivery.of_paths(questioned_paths),
        "reference": Delivery.of_paths(as_paths(reference or ())),
    }
    in_list = any(entry.author is None for entry in deliveries["known"].listed)
    if not (deliveries["disputed"].files or deliveries["disputed"].findings or in_list):
        where = f"{', '.join(map(str, questioned_paths))} holds no file" if questioned_paths else "No text is disputed"
        raise StylotreeError(f"{where}. Name the disputed texts.")
    with working_case(case, Path(known)) as opened:
        choose_preset(opened, preset)
        choose_population(opened, population)
        choose_parser(opened, parser, language, parser_model)
        documents = use_exactly(opened, deliveries, progress)
        if any_language:
            overrule_language(opened, documents)
        attribution = run_attribution(opened, progress)
        if report is not None:
            Path(report).write_bytes(make_report(opened, progress))
        return with_cross_checks(opened, progress) if cross_checks else attribution


def verify(
    known: PathLike | None = None,
    questioned: PathLike | Iterable[PathLike] = (),
    *,
    problems: PathLike | None = None,
    reference: PathLike | None = None,
    model: PathLike | None = None,
    population: str | None = None,
    parser: str | None = None,
    parser_model: str | None = None,
    language: str | None = None,
    any_language: bool = False,
    case: PathLike | None = None,
    report: PathLike | None = None,
    progress: Progress = silent,
) -> Verification:
    """Weighs whether the writer of `known`, a file or folder, also wrote each questioned text.

    `problems` stands for both: a folder of `<name>/known*.txt` and `<name>/unknown.txt`. `reference` has one
    sub-folder for each of several other writers. `model` is a folder from `stylotree train-verifier`. Where
    no parser or language is named, a `case` keeps its own.
    """
    check_destination(report)
    questioned_paths = as_paths(questioned)
    if (known is not None, bool(questioned_paths)) != (problems is None,) * 2:
        raise StylotreeError(
            "Verification takes KNOWN and QUESTIONED, or else a folder of problems. Name one of the two."
        )
    pairs = problem_pairs(Path(problems)) if problems is not None else pairs_with(Path(str(known)), questioned_paths)
    reference_files = Delivery.of_paths([reference] if reference is not None else [])
    with working_case(case, Path(str(known or problems))) as opened:
        choose_model(opened, model)
        choose_population(opened, population)
        if parser or parser_model or language:
            choose_parser(opened, parser or SPACY, language, parser_model)
        use_exactly(opened, {"reference": reference_files}, progress)
        screen(opened, progress)
        if reference is not None and not opened.documents("reference"):
            raise StylotreeError(f"{reference} holds no usable text. Give each reference writer a sub-folder of texts.")
        requests, findings = request_pairs(opened, pairs)
        if any_language:
            overrule_language(opened, opened.documents("compared"))
        results = run_verifications(opened, progress)
        if report is not None:
            Path(report).write_bytes(make_report(opened, progress))
        answers = [results[request] if isinstance(request, Request) else request for request in requests]
        findings += [finding for answer in answers for finding in answer.findings]
        return Verification(answers, list(dict.fromkeys([*findings, *kept_out(opened, "reference")])))


def experiment(
    known: PathLike,
    grid: Grid,
    *,
    test: PathLike | None = None,
    truth: PathLike | None = None,
    parser: str = SPACY,
    parser_model: str | None = None,
    language: str | None = None,
    case: PathLike | None = None,
    progress: Progress = silent,
) -> tuple[Experiment, list[Finding]]:
    """On validation folds of `known`, or on `test` with the authors that the `truth` table gives."""
    if (test is None) != (truth is None):
        raise StylotreeError(
            "A test set takes both its folder and its truth table. Give --test and --truth, or neither."
        )
    labels = Path(truth).read_bytes() if truth is not None else b""
    deliveries: dict[Role, Delivery] = {"known": Delivery.of_paths([known])}
    if test is not None:
        deliveries["disputed"] = Delivery.of_paths([test])
    with working_case(case, Path(known)) as opened:
        plan_experiment(opened, grid)
        choose_parser(opened, parser, language, parser_model)
        use_exactly(opened, deliveries, progress)
        if truth is None:
            forget_test_set(opened)
        else:
            label_test_set(opened, Path(truth).name, labels)
        return run_experiment(opened, progress), [*kept_out(opened), *remarks(opened)]


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    return [paths] if isinstance(paths, Path | str) else list(paths)


def count_sngrams(
    file: PathLike, family: SnGrams, parser: str = SPACY, language: str | None = None, parser_model: str | None = None
) -> Counter[str]:
    try:
        canonical = canonical_text(Path(file).name, Path(file).read_bytes())
    except Refusal as refusal:
        raise StylotreeError(refusal.about(str(file)).message) from refusal
    choice = ParserChoice(parser, language or detect_language(canonical) or ENGLISH, parser_model)
    [trees] = choice.load().parse([canonical])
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
        raise StylotreeError(f"The output cannot be saved as {report}. Name a file in a folder that exists.")
