"""Screening a class in one call."""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

from stylotree.base.errors import StylotreeError
from stylotree.case.answers import evidence_of, run
from stylotree.case.store import Case
from stylotree.evidence.authors import submissions
from stylotree.evidence.document import Document, Role, Submission
from stylotree.evidence.sources import Delivery
from stylotree.parsing.parsers import SPACY
from stylotree.questions.submissions.request import ClassRequest
from stylotree.questions.submissions.result import ClassResult
from stylotree.questions.submissions.timeline import timeline as over_time
from stylotree.workflow.casework import Casework, Options
from stylotree.workflow.outputs import PathLike
from stylotree.workflow.sheets import check_folder, write_sheets
from stylotree.workflow.students import Unmet


def screen(
    known: PathLike,
    claimed: PathLike,
    *,
    reference: PathLike | None = None,
    sheets: PathLike | None = None,
    timeline: str | None = None,
    **options: Unpack[Options],
) -> ClassResult:
    """Weighs each text in `claimed` against the earlier work, in `known`, of the student who handed it in.

    Both are a folder with one sub-folder per student, a zip of one, a course's download or a table. `sheets` is a new
    or empty folder, which gets a PDF for each student that names no other. `match_names` says whether names such as
    "reedann" and "Ann Reed" are one student's, and is needed where there are any. `known` may be an archive, whose
    other writers are then the reference. `timeline` names a student to follow over time.
    """
    paths: dict[Role, PathLike | None] = {"known": known, "claimed": claimed, "reference": reference}
    work = Casework({"parser": SPACY, "population": None, **options}, list(paths.values()))
    outputs = {Path(path).resolve() for path in (options.get("case"), options.get("report")) if path}
    if sheets is not None:
        check_folder(Path(sheets), paths.values(), outputs)
    deliveries: dict[Role, Delivery] = {role: work.read(path, role) for role, path in paths.items()}
    texts: list[Document | Submission] = [f for role, own in deliveries.items() for f in submissions(own, role)[0]]
    if "known" in work.archives:
        with Case.read(work.archives["known"]) as archive:
            texts += archive.documents("known")
        if reference is None:
            work.archives["reference"] = work.archives["known"]
    unmet = Unmet.among(texts)
    if unmet.matches and options.get("match_names") is None:
        step = "Take these with --match-names, or leave them with --no-match-names."
        raise StylotreeError(
            " ".join([unmet.proposal, step, unmet.warning] if unmet.others else [unmet.proposal, step])
        )
    if options.get("match_names"):
        spelled = {name: unmet.matches.get(usual, usual) for name, usual in deliveries["claimed"].renamed.items()}
        deliveries["claimed"].renamed = spelled | unmet.matches
    with work.case(deliveries) as case:
        [found] = run(case, [ClassRequest()], work.progress)
        if timeline is not None:
            if timeline not in found.students:
                raise StylotreeError(f"There is no student {timeline!r}. Give the name as the results spell it.")
            found = replace(found, timeline=over_time(evidence_of(case), timeline, work.progress))
    if sheets is not None:
        work.progress("Typesetting the sheets", 0)
        write_sheets(Path(sheets), found, outputs)
    return found
