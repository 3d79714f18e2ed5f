"""A case's experiment: its grid, its test labels, and its runs, which are saved one by one so that it resumes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import counted
from stylotree.base.progress import Progress, silent
from stylotree.case.store import Case
from stylotree.evidence.document import Document, Refusal, sha256
from stylotree.evidence.formats import suffix_of
from stylotree.evidence.formats.tables import read_table
from stylotree.parsing.parsers import NO_PARSER
from stylotree.published.experiments.bench import Bench, Labelled, Run
from stylotree.published.experiments.confusion import AuthorPair, compare_authors
from stylotree.published.experiments.grid import Grid, Setting
from stylotree.published.experiments.meter import Cost, metered
from stylotree.workflow.attribution import require_candidates
from stylotree.workflow.known import known_texts
from stylotree.workflow.memory import remembered
from stylotree.workflow.parses import parse_documents
from stylotree.workflow.screening import screen
from stylotree.workflow.settings import parser_choice

# The version in which the published methods last changed. Their runs take long, and outlive other changes.
_METHODS_SINCE = "0.1.0"


@dataclass(frozen=True)
class Experiment:
    runs: list[Run]
    planned: int
    parser: str
    parsing: Cost
    """Nothing, where the texts had been parsed before."""
    tested_on: str


@dataclass(frozen=True)
class _Parsed:
    parser: str
    cost: Cost


def grid_of(case: Case) -> Grid | None:
    return msgspec.json.decode(case.detail("grid"), type=Grid) if case.detail("grid") else None


def plan_experiment(case: Case, grid: Grid) -> None:
    grid.settings()
    case.set_detail("grid", msgspec.json.encode(grid).decode())


def label_test_set(case: Case, name: str, table: bytes) -> None:
    """From a table of file and author, which names disputed texts. Those by no candidate are left out."""
    try:
        rows = [row.cells for row in read_table(suffix_of(name), table, ["author"])]
    except Refusal as refusal:
        raise StylotreeError(refusal.about(name).message) from refusal
    truth = {row.get("file", "").strip().replace("\\", "/"): row.get("author", "").strip() for row in rows}
    candidates = {document.author for document in case.documents("known")}
    disputed = [d for d in case.all_documents() if d.role == "disputed" and d.in_use]
    stated = {d.id: truth.get(d.name, truth.get(PurePosixPath(d.name).name)) for d in disputed}
    labels = {number: author for number, author in stated.items() if author in candidates}
    if not labels:
        raise StylotreeError(f"{name} gives no test text a candidate as its author. Give it file and author columns.")
    case.set_detail("test labels", json.dumps(labels))


def forget_test_set(case: Case) -> None:
    case.set_detail("test labels", "")


def labelled_tests(case: Case) -> list[tuple[Document, str]]:
    labels, candidates = json.loads(case.detail("test labels") or "{}"), {d.author for d in case.documents("known")}
    return [(d, labels[str(d.id)]) for d in case.documents("disputed") if labels.get(str(d.id)) in candidates]


def run_experiment(case: Case, progress: Progress = silent) -> Experiment:
    screen(case, progress)
    require_candidates(case, 2)
    if parser_choice(case).parser == NO_PARSER:
        raise StylotreeError("Experiments vary sn-grams, which take trees, and the case has no parser. Choose one.")
    settings, basis, tests = (grid_of(case) or Grid()).settings(), _basis(case), labelled_tests(case)
    case.record("experiment started", settings=len(settings))
    with metered(with_workers=True) as parsing:
        parser = parser_choice(case).load(progress)
        parse_documents(case, [*case.documents("known"), *(document for document, _ in tests)], parser, progress)
    if case.basis_of("experiment parsing") != basis:
        case.save_result("experiment parsing", basis, _Parsed(parser.version, parsing), holds_text=False)
    if waiting := [setting for setting in settings if case.basis_of(_name(setting)) != basis]:
        bench = Bench(
            [Labelled(text.name, text.author, text.trees(case, parser.version)) for text in known_texts(case)],
            [Labelled(d.name, author, case.trees(d.text_hash, parser.version)) for d, author in tests],
        )
        for done, setting in enumerate(waiting, len(settings) - len(waiting)):
            progress("Running the grid", done / len(settings))
            case.save_result(_name(setting), basis, bench.run(setting), holds_text=False)
    case.record("experiment finished", settings=len(settings))
    experiment = current_experiment(case)
    assert experiment is not None
    return experiment


def current_experiment(case: Case) -> Experiment | None:
    """The runs so far that hold for the present evidence."""
    grid, basis = grid_of(case), _basis(case)
    parsed = case.result("experiment parsing", _Parsed)
    if grid is None or parsed is None or case.basis_of("experiment parsing") != basis:
        return None
    names = [_name(setting) for setting in grid.settings()]
    runs = [run for name in names if case.basis_of(name) == basis and (run := case.result(name, Run))]
    tests, labelled = len(labelled_tests(case)), len(json.loads(case.detail("test labels") or "{}"))
    refused = f" ({labelled - tests:,} more were refused or set aside)" * (labelled > tests)
    tested_on = counted(tests, "labelled test text") + refused if tests else "held-out blocks of the known texts"
    return Experiment(runs, len(names), parsed.parser, parsed.cost, tested_on)


def author_pair(case: Case, parser: str, authors: Sequence[str]) -> AuthorPair:
    first, second = ([document for document in case.documents("known") if document.author == a] for a in authors)

    def compare() -> AuthorPair:
        one, other = ((str(own[0].author), [case.trees(d.text_hash, parser) for d in own]) for own in (first, second))
        return compare_authors(one, other)

    return remembered("author pair", repr([parser, first, second]), compare)


def _name(setting: Setting) -> str:
    return f"experiment {sha256(repr(setting))}"


def _basis(case: Case) -> str:
    known = [(document.name, document.author, document.text_hash) for document in case.documents("known")]
    tests = [(document.name, author, document.text_hash) for document, author in labelled_tests(case)]
    return sha256(json.dumps([_METHODS_SINCE, str(parser_choice(case)), known, tests]))
