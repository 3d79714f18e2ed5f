"""Keeping an archive: adding to it, reading what is new, and erasing a person."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from joblib import parallel_config

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import counted, listed
from stylotree.base.progress import Progress, silent
from stylotree.case.answers import answers_of, evidence_of
from stylotree.case.archive import ARCHIVE, is_archive
from stylotree.case.database import is_case
from stylotree.case.jobs import changing
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.document import Finding
from stylotree.evidence.sources import origin_of
from stylotree.questions.search.collection import Collection
from stylotree.workflow.casework import Casework, Options, Paths, as_paths
from stylotree.workflow.corrections import overrule_language
from stylotree.workflow.evidence import add_delivery, remove_documents
from stylotree.workflow.outputs import PathLike, check_outside

COPIES_STAY = "Cases that took texts from this archive keep their own copies, and so do its backups: erase those there."
READING = "reading of the archive"
"""The job."""
_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class Holdings:
    """An archive after a change."""

    writers: int
    texts: int
    words: int
    added: int = 0
    already_held: int = 0
    erased: int = 0
    findings: Sequence[Finding] = ()
    """About what was delivered."""

    @classmethod
    def of(cls, case: Case, erased: int = 0) -> "Holdings":
        known = case.documents("known")
        return cls(len({d.author for d in known}), len(known), sum(d.words for d in known), erased=erased)

    @property
    def summary(self) -> str:
        sentences = {
            f"Erased {counted(self.erased, 'text')}, and all that was computed from them. {COPIES_STAY}": self.erased,
            f"Added {counted(self.added, 'text')}.": self.added,
            f"Already held: {self.already_held:,}.": self.already_held,
            f"The archive has {counted(self.texts, 'text')} by {counted(self.writers, 'writer')}, with "
            f"{counted(self.words, 'word')}.": True,
        }
        return " ".join(sentence for sentence, applies in sentences.items() if applies)


def archive(
    file: PathLike,
    paths: Paths = (),
    *,
    erase: Sequence[str] | str = (),
    dask: str | None = None,
    **options: Unpack[Options],
) -> Holdings:
    """Adds texts to the archive in `file`, which is made if need be. Only new ones are read, and a stopped run resumes.

    `paths` is anything that gives texts their authors. `erase` names people whose texts go for good. `dask` is the
    address of a cluster's scheduler, to which the texts are then sent.
    """
    given, people = as_paths(paths), [erase] if isinstance(erase, str) else list(erase)
    _check_place(Path(file), given)
    work = Casework({**options, "case": file}, [given])
    deliveries = [work.read(path, "known", can_be_archive=False) for path in given]
    with _on_cluster(dask, work.progress), work.opened({}) as case:
        make_archive(case)
        erased = erase_people(case, people)
        receipts = [add_delivery(case, one, "known", progress=work.progress, checked=False) for one in deliveries]
        if options.get("any_language"):
            overrule_language(case, [document for receipt in receipts for document in receipt.documents])
        read_archive(case, work.progress)
        new = {document.id for receipt in receipts for document in receipt.new}
        about = case.findings()
        findings = [one for receipt in receipts for one in [*receipt.refused, *receipt.remarks]]
        findings += [finding for number in sorted(new) for finding in about.get(number, [])]
        added = sum(document.id in new for document in case.documents("known"))
        held = sum(len(receipt.present) for receipt in receipts)
        return replace(Holdings.of(case, erased), added=added, already_held=held, findings=findings)


def make_archive(case: Case) -> None:
    with changing(case):
        case.set_detail(ARCHIVE, "yes", is_setting=True)


def read_archive(case: Case, progress: Progress = silent) -> None:
    screen(case, progress)
    if case.documents("known"):
        Collection.of(evidence_of(case), progress)


def erase_people(case: Case, names: Sequence[str]) -> int:
    """Their texts, the notes on their files, and every result that names them. Gives the number of texts."""
    documents = [document for document in case.all_documents() if document.author in names]
    if unknown := sorted(set(names) - {str(document.author) for document in documents}):
        raise StylotreeError(f"The archive has no text by {listed(unknown)}. Give the name as it spells it.")
    if documents:
        with changing(case):
            files = {name for document in documents for name in (document.name, origin_of(document))}
            case.forget_refusals([*names, *files])
            for answer in (answer for answer in answers_of(case) if case.basis_of(answer.request.key) is not None):
                case.erase_sealed(f"{answer.request.question} result erased", answer.request.key)
            remove_documents(case, documents)
    return len(documents)


def _check_place(file: Path, given: Sequence[PathLike]) -> None:
    check_outside(file, given)
    if not (given or file.is_file()):
        raise StylotreeError(f"There is no archive at {file}. Name the texts to start it with.")
    if file.is_file() and is_case(file):
        with Case.read(file) as case:
            if not is_archive(case) and case.all_documents():
                raise StylotreeError(f"{file} is a case, whose results more texts would outdate. Name another file.")


@contextmanager
def _on_cluster(address: str | None, progress: Progress) -> Iterator[None]:
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise StylotreeError("A cluster takes Dask. Install it: pip install 'stylotree[cluster]'.") from error
    progress(f"The texts will leave this machine, for the Dask cluster at {address}.", 0)
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise StylotreeError(f"No Dask scheduler answers at {address}. Check the address, or leave it out.") from error
    with client, parallel_config("dask"):
        yield
