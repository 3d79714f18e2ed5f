"""The search for changes of hand, in one call."""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

from stylotree.base.errors import StylotreeError
from stylotree.case.answers import run
from stylotree.evidence.authors import submissions
from stylotree.parsing.parsers import SPACY
from stylotree.questions.changes.request import ChangesRequest
from stylotree.questions.changes.result import Changes
from stylotree.workflow.casework import Casework, Options, Paths, apart_from, as_paths
from stylotree.workflow.outputs import PathLike


def changes(
    paths: Paths, *, known: PathLike | None = None, together: bool = False, **options: Unpack[Options]
) -> Changes:
    """Looks for changes of hand along each document, and along each sender's messages in a chat or a mailbox.

    `known` is writing by people who may have had a hand in it, laid out as for `attribute`, or else one person's file
    or folder. `together` reads all the texts as one, in the order of their dates.
    """
    paths = as_paths(paths)
    work = Casework({"parser": SPACY, "population": None, **options}, [paths, known])
    disputed = work.read(paths, "disputed")
    if not (disputed.files or disputed.findings):
        where = f"{', '.join(map(str, paths))} holds no file" if paths else "No text is given"
        raise StylotreeError(f"{where}. Name a chat or a document.")
    labelled = apart_from(work.read(known, "known"), disputed)
    if known is not None and not any(file.author for file in submissions(labelled, "known")[0]):
        name = Path(known).resolve().stem
        labelled = replace(labelled, files=[replace(file, name=f"{name}/{file.name}") for file in labelled.files])
    with work.case({"known": labelled, "disputed": disputed}, together) as case:
        [found] = run(case, [ChangesRequest()], work.progress)
        return found
