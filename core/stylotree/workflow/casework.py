"""What every command does around its question: read the files, hold the case, and write the report."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypedDict

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.base.workers import warm_workers
from stylotree.case.archive import is_archive
from stylotree.case.database import is_case
from stylotree.case.jobs import working_on
from stylotree.case.screening import screen
from stylotree.case.settings import choose_encoder, choose_kinds, choose_parser, settings_of
from stylotree.case.store import Case
from stylotree.evidence.authors import doubts, submissions
from stylotree.evidence.choices import AuthorsFrom, Choices
from stylotree.evidence.document import Document, Role, sha256
from stylotree.evidence.people import usual_spellings
from stylotree.evidence.sources import Delivery
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.card import read_card
from stylotree.likelihood.method import StatedKinds
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.chunks import needs_every_core
from stylotree.parsing.download import model_folder
from stylotree.parsing.parsers import SPACY
from stylotree.parsing.spacy_docs import import_spacy
from stylotree.report.outline import make_report
from stylotree.workflow.batches import mark_together
from stylotree.workflow.corrections import overrule_language
from stylotree.workflow.dialogue import choose_dialogue
from stylotree.workflow.evidence import use_exactly
from stylotree.workflow.from_archive import take_known, take_reference
from stylotree.workflow.outputs import PathLike, check_not_evidence, check_output, write_output

Paths = PathLike | Iterable[PathLike] | None
TOGETHER = "Texts taken together"
_DETAILS = {"title": "title", "analyst": "analyst", "case_reference": "reference", "client": "client"}


class Options(TypedDict, total=False):
    """The keywords that every question takes. Each is the command line's option of the same name."""

    case: PathLike | None
    report: PathLike | None
    title: str | None
    analyst: str | None
    case_reference: str | None
    client: str | None
    population: str | None
    questioned_population: str | None
    different_kinds: bool | None
    """False is `--same-kind`. With None, the engine judges."""
    encoder: bool | None
    parser: str | None
    parser_model: str | None
    language: str | None
    any_language: bool
    dialogue: bool | None
    """Whether it is counted. None keeps the case's own choice."""
    match_names: bool | None
    """Whether forms of one name are one writer."""
    text_column: str | None
    author_column: str | None
    date_column: str | None
    day_first: bool | None
    authors_from: AuthorsFrom | None
    sender: str | None
    """Of the questioned messages."""
    progress: Progress


class Casework:
    def __init__(self, options: Options, inputs: Sequence[Paths], output: PathLike | None = None) -> None:
        """`inputs` are all the files and folders that will be read. `output` is the report's
        unless another is given."""
        if unknown := set(options) - set(Options.__annotations__):
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self._options, self._output = options, output or options.get("report")
        self._inputs, self._delivered = [path for paths in inputs for path in as_paths(paths)], list[Delivery]()
        self.archives: dict[Role, Path] = {}
        self.progress = options.get("progress", silent)
        check_output(self._output, [*self._inputs, options.get("parser_model")], options.get("case"))

    def read(self, paths: Paths, role: Role, sender: str | None = None, can_be_archive: bool = True) -> Delivery:
        """A command cannot ask, so it stops where an author or a column would be a guess.

        An archive gives an empty delivery: its texts are taken once the case's own are in.
        """
        if cases := [path for path in map(Path, as_paths(paths)) if path.is_file() and is_case(path)]:
            if not can_be_archive or role not in ("known", "reference") or len(as_paths(paths)) > 1:
                raise StylotreeError(
                    f"{cases[0]} is a case or an archive, and texts are wanted here. Name their files."
                )
            self.archives[role], paths = cases[0], None
        stated: Mapping[str, Any] = self._options
        choices = Choices(**{field.name: stated.get(field.name) for field in fields(Choices)})
        is_questioned = role == "disputed"
        delivery = Delivery.of_paths(
            as_paths(paths), replace(choices, sender=choices.sender if is_questioned else sender)
        )
        if found := doubts(delivery, role):
            raise StylotreeError(found[0].message)
        if self._options.get("match_names"):
            delivery.renamed = usual_spellings(file.author for file in submissions(delivery, role)[0] if file.author)
        self._delivered.append(delivery)
        return delivery

    @contextmanager
    def case(
        self,
        deliveries: Mapping[Role, Delivery],
        together: bool = False,
        choose: Callable[[Case], None] = lambda case: None,
        in_archive: bool = False,
    ) -> Iterator[Case]:
        """With exactly these texts in their roles, checked. Where no parser or language is named, it keeps its own.

        `choose` makes the question's own settings. With `in_archive` and no case, it works in a copy of the archive.
        """
        start = self.archives.pop("known", None) if in_archive and self._options.get("case") is None else None
        delivered = {r: own for r, own in deliveries.items() if r not in self.archives and not (start and r == "known")}
        with self.opened(delivered, choose, start) as case:
            documents = use_exactly(case, delivered, self.progress)
            mark_together(case, [d for d in documents if d.role == "disputed"], TOGETHER if together else None)
            if "known" in deliveries:
                documents += self.draw_on_archives(case)
            if self._options.get("any_language"):
                overrule_language(case, documents)
            screen(case, self.progress)
            yield case
            if report := self._options.get("report"):
                write_output(report, make_report(case, self.progress))

    @contextmanager
    def opened(
        self,
        deliveries: Mapping[Role, Delivery],
        choose: Callable[[Case], None] = lambda case: None,
        start: Path | None = None,
    ) -> Iterator[Case]:
        """With its details and settings, and none of those texts yet."""
        path = self._options.get("case")
        self._check_output()
        if path is not None:
            self._check_not_archive(Path(path), bool(deliveries))
            self._try_options(deliveries, choose)
        with working_on(None if path is None else Path(path), Path(path or "").stem, start) as case:
            self._set_details(case)
            self._choose(case, choose)
            self._start_parsers(case)
            yield case

    def draw_on_archives(self, case: Case) -> list[Document]:
        taken = []
        for path in dict.fromkeys(path for _, path in sorted(self.archives.items())):
            with Case.copy_in_memory(path) as archive:
                if self.archives.get("known") == path:
                    taken += take_known(case, archive, self.progress, exactly=True)
                if self.archives.get("reference") == path:
                    taken += take_reference(case, archive, self.progress, exactly=True)
        return taken

    def _check_not_archive(self, path: Path, sets_aside: bool) -> None:
        if sets_aside and path.is_file() and is_case(path):
            with Case.read(path) as case:
                if is_archive(case) or any(map(path.samefile, self.archives.values())):
                    raise StylotreeError(
                        f"{path} is an archive, which this would change. Name another file as the case."
                    )

    def _check_output(self) -> None:
        if self._output is None or not Path(self._output).is_file():
            return
        files = (file for delivery in self._delivered for file in delivery.files)
        digests = {digest for file in files for digest in (sha256(file.data), file.container)}
        if (path := self._options.get("case")) and Path(path).is_file() and is_case(Path(path)):
            with Case.read(Path(path)) as case:
                digests |= {digest for d in case.all_documents() for digest in (d.sha256, d.container)}
        check_not_evidence(self._output, digests)

    def _try_options(self, deliveries: Mapping[Role, Delivery], choose: Callable[[Case], None]) -> None:
        """On a blank case, so that a bad one neither upgrades nor changes the real one."""
        language, model = self._options.get("language"), self._options.get("parser_model")
        named = {self._options.get("population"), self._options.get("questioned_population")} - {None}
        encoder = self._options.get("encoder")
        with Case.open_or_create(None, "") as blank:
            self._choose(blank, choose)
            if not (language or model or named or encoder):
                return
            if not language:
                use_exactly(blank, deliveries, self.progress)
            settings = settings_of(blank)
            # A verification's language is that of each pair.
            is_told = bool(language or blank.documents("known") or blank.documents("disputed"))
        choice = settings.parser
        if is_told:
            choice.load(self.progress)
        elif choice.parser == SPACY and choice.model:
            model_folder(choice.model, self.progress)
        if named:
            engine = load_engine(settings.verifier)
            if is_told or not any(named <= set(engine.populations(code)) for code in engine.embeddings):
                engine.method(choice.language, choice.parser, DEFAULT, settings.kinds)
        if encoder and is_told and read_card(settings.verifier).kind == "engine":
            settings.method(load_engine(settings.verifier), settings.preset)

    def _choose(self, case: Case, choose: Callable[[Case], None]) -> None:
        options = self._options
        if "population" in options:
            named = options["population"], options.get("questioned_population")
            choose_kinds(case, StatedKinds(*named, options.get("different_kinds")))
            choose_encoder(case, options.get("encoder"))
        parser, language, model = options.get("parser"), options.get("language"), options.get("parser_model")
        if parser or language or model:
            choose_parser(case, parser or SPACY, language, model)
        if (dialogue := options.get("dialogue")) is not None:
            choose_dialogue(case, dialogue)
        choose(case)

    def _start_parsers(self, case: Case) -> None:
        """A new case is sure to be parsed, so its workers import spaCy while the files are read."""
        choice, size = settings_of(case).parser, sum(len(f.data) for own in self._delivered for f in own.files)
        if choice.parser == SPACY and not choice.model and needs_every_core(size) and not case.all_documents():
            warm_workers(import_spacy)

    def _set_details(self, case: Case) -> None:
        """Those that are not given stay as the case has them. A case keeps its name unless it gets another."""
        stated: Mapping[str, Any] = self._options
        for option, key in _DETAILS.items():
            if stated.get(option) is not None:
                # A terminal in another encoding passes bytes that are no text.
                value = stated[option].encode(errors="replace").decode().strip()
                case.set_detail(key, value or case.detail(key) * (key == "title"))


def as_paths(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, Path | str) else list(paths or ())


def apart_from(known: Delivery, questioned: Delivery) -> Delivery:
    """One chat may give both sides. The sender whose messages are in question is then no candidate."""
    asked = submissions(questioned, "disputed")[0] if questioned.choices.sender else []
    messages = {(file.sender, file.date, file.data) for file in asked}
    # Another export of that chat has other bytes, and the same messages.
    copies = [f for f in known.files if f.date and (f.sender, f.date, f.data) in messages]
    theirs = {(file.container, file.sender) for file in [*asked, *copies]}
    return replace(known, files=[f for f in known.files if not (f.container and (f.container, f.sender) in theirs)])
