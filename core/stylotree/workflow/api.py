"""Whole jobs in one call, for Python programs and the command line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.case.answers import answers_of, due, evidence_of, run
from stylotree.case.jobs import working_on
from stylotree.case.requests import ask
from stylotree.case.screening import screen
from stylotree.case.settings import choose_parser, choose_population, choose_preset, choose_verifier
from stylotree.case.store import Case
from stylotree.evidence.document import Finding, Refusal, Role, Submission, sha256
from stylotree.evidence.intake import canonical_text
from stylotree.evidence.language import ENGLISH, detect_language
from stylotree.evidence.sources import Delivery
from stylotree.features.layers import LabelledTrees
from stylotree.features.sngrams import SnGrams
from stylotree.parsing.parsers import SPACY, ParserChoice
from stylotree.published.experiments.grid import Grid
from stylotree.questions.attribution.cross_checks import with_cross_checks
from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.attribution.result import Attribution
from stylotree.questions.experiment import Experiment, ExperimentRequest
from stylotree.questions.verification.request import PairRequest
from stylotree.questions.verification.result import Verification
from stylotree.report.outline import make_report
from stylotree.report.spreadsheet import to_csv
from stylotree.workflow.corrections import overrule_language
from stylotree.workflow.evidence import use_exactly
from stylotree.workflow.outputs import PathLike, check_not_evidence, check_output, write_output
from stylotree.workflow.pair_files import pairs_with, problem_pairs, request_pairs
from stylotree.workflow.truth_table import read_labels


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
    questioned_paths = as_paths(questioned)
    check_output(report, [known, *questioned_paths, reference, parser_model], case)
    deliveries: dict[Role, Delivery] = {
        "known": Delivery.of_paths([known]),
        "disputed": Delivery.of_paths(questioned_paths),
        "reference": Delivery.of_paths(as_paths(reference or ())),
    }
    in_list = any(entry.author is None for entry in deliveries["known"].listed)
    if not (deliveries["disputed"].files or deliveries["disputed"].findings or in_list):
        where = f"{', '.join(map(str, questioned_paths))} holds no file" if questioned_paths else "No text is disputed"
        raise StylotreeError(f"{where}. Name the disputed texts.")
    with _working_case(case, known, report, _files(deliveries)) as opened:
        choose_preset(opened, preset)
        choose_population(opened, population)
        choose_parser(opened, parser, language, parser_model)
        documents = use_exactly(opened, deliveries, progress)
        if any_language:
            overrule_language(opened, documents)
        [attribution] = run(opened, [AttributionRequest()], progress)
        if report is not None:
            write_output(report, make_report(opened, progress))
        return (
            with_cross_checks(Examination(evidence_of(opened), attribution), progress) if cross_checks else attribution
        )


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
    questioned_paths = as_paths(questioned)
    check_output(report, [known, *questioned_paths, problems, reference, model, parser_model], case)
    if (known is not None, bool(questioned_paths)) != (problems is None,) * 2:
        raise StylotreeError(
            "Verification takes KNOWN and QUESTIONED, or else a folder of problems. Name one of the two."
        )
    pairs = problem_pairs(Path(problems)) if problems is not None else pairs_with(Path(str(known)), questioned_paths)
    reference_files = Delivery.of_paths([reference] if reference is not None else [])
    files = [*reference_files.files, *(file for pair in pairs for file in [*pair.known, *pair.questioned])]
    with _working_case(case, str(known or problems), report, files) as opened:
        choose_verifier(opened, model)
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
        ask(opened, [request for request in requests if isinstance(request, PairRequest)])
        run(opened, due(answers_of(opened, PairRequest.question)), progress)
        results = {answer.request: answer.result for answer in answers_of(opened, PairRequest.question)}
        if report is not None:
            write_output(report, make_report(opened, progress))
        answers = list(filter(None, (results[one] if isinstance(one, PairRequest) else one for one in requests)))
        findings += [finding for answer in answers for finding in answer.findings]
        return Verification(answers, list(dict.fromkeys([*findings, *evidence_of(opened).kept_out("reference")])))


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
    csv: PathLike | None = None,
    progress: Progress = silent,
) -> tuple[Experiment, list[Finding]]:
    """On validation folds of `known`, or on `test` with the authors that the `truth` table gives."""
    if (test is None) != (truth is None):
        raise StylotreeError(
            "A test set takes both its folder and its truth table. Give --test and --truth, or neither."
        )
    grid.settings()  # refuses an empty one
    check_output(csv, [known, test, truth, parser_model], case)
    table = Path(truth).read_bytes() if truth is not None else b""
    deliveries: dict[Role, Delivery] = {"known": Delivery.of_paths([known])}
    if test is not None:
        deliveries["disputed"] = Delivery.of_paths([test])
    with _working_case(case, known, csv, _files(deliveries)) as opened:
        choose_parser(opened, parser, language, parser_model)
        use_exactly(opened, deliveries, progress)
        screen(opened, progress)
        evidence = evidence_of(opened)
        labels = read_labels(evidence, Path(truth).name, table) if truth is not None else ()
        [found] = run(opened, [ExperimentRequest(grid, labels)], progress)
    if csv is not None:
        write_output(csv, to_csv([one.row for one in found.runs]))
    return found, [*evidence.kept_out(), *evidence.remarks()]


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


@contextmanager
def _working_case(
    path: PathLike | None, evidence: PathLike, output: PathLike | None, files: Iterable[Submission]
) -> Iterator[Case]:
    if output is not None and Path(output).is_file():
        check_not_evidence(output, {digest for file in files for digest in (sha256(file.data), file.container)})
    with working_on(None if path is None else Path(path), Path(path or evidence).resolve().stem) as case:
        check_not_evidence(output, {digest for d in case.all_documents() for digest in (d.sha256, d.container)})
        yield case


def _files(deliveries: dict[Role, Delivery]) -> Iterator[Submission]:
    return (file for delivery in deliveries.values() for file in delivery.files)
