"""Whole jobs in one call, for Python programs and the command line."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Unpack

from stylotree.base.errors import StylotreeError
from stylotree.case.answers import answers_of, due, evidence_of, run
from stylotree.case.requests import ask
from stylotree.case.screening import screen
from stylotree.case.settings import choose_preset, choose_verifier
from stylotree.evidence.document import Finding, Refusal, Role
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
from stylotree.report.spreadsheet import to_csv
from stylotree.workflow.casework import Casework, Options, Paths, apart_from, as_paths
from stylotree.workflow.corrections import overrule_language
from stylotree.workflow.first_views import prepare_first_views
from stylotree.workflow.outputs import PathLike, write_output
from stylotree.workflow.pair_files import name_writer, pairs_with, problem_pairs, request_pairs
from stylotree.workflow.truth_table import read_labels


def attribute(
    known: PathLike,
    questioned: Paths = (),
    *,
    preset: str = "default",
    reference: PathLike | None = None,
    together: bool = False,
    cross_checks: bool = False,
    **options: Unpack[Options],
) -> Attribution:
    """Ranks the candidates for each questioned text, and gives a verdict on it.

    `known` is a folder with one sub-folder per author, a zip of one, a mailbox, a chat or a table. So is `reference`,
    of writers who are no candidates, but its texts need no authors. Either may be an archive. `questioned` is files or
    folders, which `together` takes as one writer's.
    With `case`, everything is kept in that file; without it, only the `report` is written.
    """
    paths = as_paths(questioned)
    work = Casework({"parser": SPACY, "population": None, **options}, [known, paths, reference])
    labelled, disputed = work.read(known, "known"), work.read(paths, "disputed")
    if not (
        disputed.files
        or disputed.findings
        or any(entry.role == "disputed" or not entry.author for entry in labelled.listed)
    ):
        where = f"{', '.join(map(str, paths))} holds no file" if paths else "No text is disputed"
        raise StylotreeError(f"{where}. Name the disputed texts.")
    deliveries: dict[Role, Delivery] = {"known": apart_from(labelled, disputed), "disputed": disputed}
    deliveries["reference"] = work.read(reference, "reference")
    with work.case(deliveries, together, partial(choose_preset, preset=preset)) as case:
        [attribution] = run(case, [AttributionRequest()], work.progress)
        prepare_first_views(case, work.progress)
        if cross_checks:
            return with_cross_checks(Examination(evidence_of(case), attribution), work.progress)
        return attribution


def verify(
    known: PathLike | None = None,
    questioned: Paths = (),
    *,
    problems: PathLike | None = None,
    reference: PathLike | None = None,
    model: PathLike | None = None,
    together: bool = False,
    known_sender: str | None = None,
    known_name: str | None = None,
    **options: Unpack[Options],
) -> Verification:
    """Weighs whether the writer of `known`, a file or folder, also wrote each questioned text.

    `problems` stands for both: a folder of `<name>/known*.txt` and `<name>/unknown.txt`. `reference` is other
    writers' texts, with or without authors. `model` is a folder from `stylotree train-verifier`. Where
    no parser or language is named, a `case` keeps its own. `known_name` names the known writer in the report.
    """
    paths = as_paths(questioned)
    if (known is not None, bool(paths)) != (problems is None,) * 2:
        raise StylotreeError(
            "Verification takes KNOWN and QUESTIONED, or else a folder of problems. Name one of the two."
        )
    work = Casework({"population": None, **options}, [known, problems, paths, reference, model])
    if problems is not None:
        pairs = problem_pairs(work.read(problems, "compared"), problems)
    else:
        pairs = pairs_with(work.read(known, "compared", known_sender), work.read(paths, "disputed"), paths, together)
    with work.case(
        {"reference": work.read(reference, "reference")}, choose=partial(choose_verifier, folder=model)
    ) as case:
        if reference is not None and not work.archives and not case.documents("reference"):
            raise StylotreeError(
                f"{reference} holds no usable text. Name a folder, a zip or a table of other writers' texts."
            )
        requests, findings = request_pairs(case, pairs, together)
        work.draw_on_archives(case)
        if options.get("any_language"):
            overrule_language(case, case.documents("compared"))
        screen(case, work.progress)
        ask(case, asked := [request for request in requests if isinstance(request, PairRequest)])
        name_writer(case, asked, known, known_name)
        run(case, due(answers_of(case, PairRequest.question)), work.progress)
        results = {answer.request: answer.result for answer in answers_of(case, PairRequest.question)}
        answers = list(filter(None, (results[one] if isinstance(one, PairRequest) else one for one in requests)))
        findings += [finding for answer in answers for finding in answer.findings]
        return Verification(answers, list(dict.fromkeys([*findings, *evidence_of(case).kept_out("reference")])))


def experiment(
    known: PathLike,
    grid: Grid,
    *,
    test: PathLike | None = None,
    truth: PathLike | None = None,
    csv: PathLike | None = None,
    **options: Unpack[Options],
) -> tuple[Experiment, list[Finding]]:
    """On validation folds of `known`, or on `test` with the authors that the `truth` table gives."""
    if (test is None) != (truth is None):
        raise StylotreeError(
            "A test set takes both its folder and its truth table. Give --test and --truth, or neither."
        )
    grid.settings()  # refuses an empty one
    work = Casework({"parser": SPACY, **options}, [known, test, truth], csv)
    table = Path(truth).read_bytes() if truth is not None else b""
    deliveries: dict[Role, Delivery] = {"known": work.read(known, "known")}
    if test is not None:
        deliveries["disputed"] = work.read(test, "disputed")
    with work.case(deliveries) as case:
        evidence = evidence_of(case)
        labels = read_labels(evidence, Path(truth).name, table) if truth is not None else ()
        [found] = run(case, [ExperimentRequest(grid, labels)], work.progress)
    if csv is not None:
        write_output(csv, to_csv([one.row for one in found.runs]))
    return found, [*evidence.kept_out(), *evidence.remarks()]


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
