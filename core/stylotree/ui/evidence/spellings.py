"""Merging, in one step, all the names that differ only in spelling."""

from stylotree.base.phrases import listed
from stylotree.case.store import Case
from stylotree.evidence.people import usual_spellings
from stylotree.ui import frame
from stylotree.workflow.people import take_matches


def show(case: Case, busy: bool) -> None:
    matches = usual_spellings(d.author for d in case.all_documents() if d.author and d.in_use)
    if len(matches) > 1:  # one pair has its own button
        pairs = listed([f"{name} as {usual}" for name, usual in matches.items()], len(matches))
        label = f"Merge all {len(matches):,} that differ only in spelling"
        question = f"These will be taken as one person each: {pairs}."
        frame.confirm(label, question, "Merge them all", take_matches, case, matches, key=pairs, disabled=busy)
