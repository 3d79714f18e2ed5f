"""One pair's comparison, and one group's habits."""

from dataclasses import replace

import numpy as np
import streamlit as st

from stylotree.base.phrases import listed
from stylotree.case.store import Case
from stylotree.likelihood.scale import DIFFERENT, SAME, as_ratio, in_a_sentence, verbal
from stylotree.likelihood.shapley import STEPS_EXPLAINED
from stylotree.questions.evidence import Evidence
from stylotree.questions.grouping.analysis import HABITS_EXPLAINED, Analysis, group_rows
from stylotree.questions.grouping.request import Examined
from stylotree.questions.grouping.result import Group
from stylotree.questions.habits import PICKED_AFTERWARDS
from stylotree.questions.side_by_side.view import SideBySide
from stylotree.ui import charts, frame, tables, text
from stylotree.ui.side_by_side import section
from stylotree.workflow.batches import mark_together
from stylotree.workflow.grouping import documents_of, make_batch

_DIFFERENCES_SHOWN = 5


@st.dialog("Two texts compared", width="large")
def pair(evidence: Evidence, examined: Examined, analysis: Analysis, one: int, other: int) -> None:
    chosen = [one, other]
    if one == other:
        text.notice("Choose two different texts.", "caution")
        return
    text.sentence(f"Did one person write {examined.texts[one].text.name} and {examined.texts[other].text.name}?")
    ratio = float(analysis.ratios[one, other])
    title = f"{verbal(ratio).capitalize()} (likelihood ratio {as_ratio(ratio)})"
    text.notice(in_a_sentence(ratio, SAME, DIFFERENT), "answer", title)
    steps, axis = list(analysis.steps(one, other).items()), "Right points to one author; left to different authors"
    charts.waterfall(steps, f"Likelihood ratio {as_ratio(ratio)}", axis, "steps", "+z.2f")
    st.caption(STEPS_EXPLAINED)
    habits = [*analysis.shared_habits(np.array(chosen)), *analysis.differing_habits(one, other, _DIFFERENCES_SHOWN)]
    texts = examined.texts[one].parts, examined.texts[other].parts, ()
    first, second = (examined.texts[n].text.name for n in chosen)
    titles, language = (first, second, f"of {second}"), evidence.settings.parser.language
    # The habits have the first text's rate as the known one's.
    turned = [replace(h, known_rate=h.questioned_rate, questioned_rate=h.known_rate) for h in habits]
    view = SideBySide.of_pair(evidence.cache, examined.parser, language, texts, titles, turned)
    section.show(replace(view, model=PICKED_AFTERWARDS))


def group(case: Case, evidence: Evidence, examined: Examined, analysis: Analysis, found: Group, busy: bool) -> None:
    text.sentence(found.summary)
    if rows := group_rows(analysis.shared_habits(examined.members(found)), len(found.files)):
        tables.wrapped("habits of the group", rows, dict.fromkeys(list(rows[0])[1:], "%s"))
        st.caption(HABITS_EXPLAINED)
    documents = documents_of(evidence, found)
    batches = list(dict.fromkeys(document.batch for document in documents))
    if len(batches) == 1 and batches[0]:
        text.notice(f"These texts are taken together as {batches[0]}. The other questions judge them as one.", "good")
        frame.link("Attribution" if evidence.candidates else "Verification", "Ask who wrote them →")
        frame.button("Take them apart again", mark_together, case, documents, None, disabled=busy)
        return
    moved = listed(list(filter(None, batches)))
    question = (
        "The other questions will then assume that one person wrote them all, and the report will say so. "
        + "This group is only tentative. " * (not found.is_firm)
        + f"Some of its texts will leave {moved}." * bool(moved)
    )
    label, key = "Take this group as one writer's", f"batch {found.texts}"
    frame.confirm(label, question, "Make it a batch", make_batch, case, found, key=key, disabled=busy)
