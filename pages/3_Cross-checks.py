"""What an opposing expert will ask about one disputed text."""

import streamlit as st

from stylotree.case.jobs import start_job
from stylotree.case.store import Case
from stylotree.questions.attribution.baselines import agreement, baseline_rows
from stylotree.questions.attribution.cross_checks import all_baselines, baselines_are_at_hand, doubts, stability_of
from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.result import Baseline, TextResult
from stylotree.report.palette import author_colours
from stylotree.ui import changes, charts, frame, ratios, tables, text
from stylotree.ui.attribution import analysis


def someone_else(examination: Examination, result: TextResult) -> None:
    attribution, best = examination.attribution, result.strongest
    st.subheader("Could it be someone else?", anchor=False)
    for sentence in attribution.reliability(result):
        text.sentence(sentence)
    if best.log10_lr is not None and (performance := examination.performance(result)):
        ratios.tests(performance, best.log10_lr)
    text.aside(attribution.policy)
    frame.link("Validation", "See this case's tests at every length →")


def only_the_topic(examination: Examination, result: TextResult) -> None:
    assert result.topic is not None
    topic, colours = result.topic, author_colours(examination.attribution.authors)
    st.subheader("Is it only the topic?", anchor=False)
    text.sentence(topic.summary)
    sides = {"Score with all features": topic.default, "Score with content words and names masked": topic.masked}
    for column, (title, scores) in zip(st.columns(2), sides.items(), strict=True):
        with column:
            rows = [(author, score, colours[author]) for author, score in zip(topic.authors, scores, strict=True)]
            charts.bars(rows, title, title, span=[*topic.default, *topic.masked])


def methods(case: Case, examination: Examination, result: TextResult) -> list[Baseline]:
    st.subheader("Do other methods agree?", anchor=False)
    found = []
    if not frame.show_job(case, "baselines"):
        if baselines_are_at_hand(examination):
            with st.spinner("Asking the other methods…"):
                found = all_baselines(examination)[examination.text_of(result).id]
            text.sentence(agreement(found))
            tables.wrapped("other methods", baseline_rows(found), {})
            st.caption("Each method has a scale of its own. None of them alone can answer “someone else”.")
        else:
            frame.button("Ask an SVM on sn-grams, and cosine Delta", start_job, case, "baselines")
    text.sentence(stability_of(examination, result).summary)
    return found


def in_sum(result: TextResult, asked: list[Baseline]) -> None:
    leader = result.strongest.author
    if against := doubts(result, asked):
        text.notice("\n".join(against), "caution", f"Not every check points to {leader}")
    elif asked:
        text.notice(f"{leader} comes first with the topic masked, and by the other methods too.")
    else:
        text.notice(f"{leader} comes first with the topic masked too. The other methods have not answered yet.")


def one_author(result: TextResult) -> None:
    st.subheader("One author throughout?", anchor=False)
    text.sentence(result.one_hand)
    if result.hands and result.hands.parts:
        changes.timeline(result.hands)
        text.aside(result.hands.reliability)


with frame.case_page("Cross-checks") as case:
    examination = analysis.examination_or_stop(case)
    result = analysis.choose_result(examination)
    analysis.verdict(examination, result)
    if examination.has_rivals:
        summary = st.container()
        only_the_topic(examination, result)
        asked = methods(case, examination, result)
        with summary:
            in_sum(result, asked)
    someone_else(examination, result)
    one_author(result)
    if not examination.has_rivals:
        frame.lacking(
            "The other cross-checks compare candidates, and this case has one.", "Evidence", "Add a candidate"
        )
