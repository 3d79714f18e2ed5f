"""A verification's conclusion, its reasons and its reliability."""

import streamlit as st

from stylotree.case.store import Case
from stylotree.phrases import listed
from stylotree.report import curves
from stylotree.ui import charts, tables, text, widgets
from stylotree.verification.result import PairResult
from stylotree.verification.scale import printed_scale
from stylotree.workflow.verification import Request, marked_sides, shared_passages

_HABITS_EACH_WAY = 10
_NUMBERS = dict.fromkeys(["Known", "Questioned", "Usual", "Effect"], "%s")


def conclusion(result: PairResult) -> None:
    text.sentence(f"Did the writer of {listed(result.known, 3)} also write {result.name}?")
    tone: text.Tone = "problem" if result.score is None else "caution" if result.log10_lr is None else "answer"
    text.notice(result.reason, tone, result.conclusion)


def reasons(case: Case, request: Request, result: PairResult) -> None:
    if result.score is not None:
        if result.shared_words:
            with st.expander("The passages that both sides hold"):
                for passage in shared_passages(case, request):
                    text.sentence(f"“{passage}”")
        _score(result)
        _side_by_side(case, request, result)
        _reliability(result)


def _score(result: PairResult) -> None:
    st.subheader("What makes up the score", anchor=False)
    charts.waterfall([(share.family, share.contribution) for share in result.families], "Similarity score", "score")
    st.caption(
        "Two unrelated writers of one kind of text score about 0. Each step is an exact SHAP value. The encoder is a "
        "neural language model, and its share cannot be traced to single words."
    )
    openable = [share for share in result.families if share.habits]
    share = openable[widgets.pick("Open a family", [share.family for share in openable])]
    steps = [(f"{h.row['Habit']}: {h.row['Use']}".rstrip(": "), h.contribution) for h in share.habits]
    if abs(share.remainder) > 1e-6:
        steps.append(("All its other features", share.remainder))
    charts.waterfall(steps, share.family, "family")


def _side_by_side(case: Case, request: Request, result: PairResult) -> None:
    st.subheader("Side by side", anchor=False)
    shared, differing = result.telling_habits(_HABITS_EACH_WAY)
    text.legend("a habit that they share", "a habit of one side only")
    left, right = st.columns(2)
    with left:
        known, questioned = marked_sides(case, request, [*shared, *differing], widgets.pick("Known", result.known))
        widgets.marked_text(known.text, known.marks, "Part of the known text")
    with right:
        widgets.pick("Questioned", [questioned.name])
        widgets.marked_text(questioned.text, questioned.marks, "Part of the questioned text")
    if shared or differing:
        tables.wrapped("habits", [habit.row for habit in [*shared, *differing]], _NUMBERS)
        st.caption("Rates are per 1,000 words. The usual rate is that of the writing that the pair is compared with.")


def _reliability(result: PairResult) -> None:
    if result.population and result.log10_lr is not None:
        st.subheader("How far to trust the ratio", anchor=False)
        text.sentence(result.population.summary)
        series = curves.tippett(result.population.performance)
        charts.curves(series, curves.TIPPETT_AXES, "tippett", (result.log10_lr, "this pair"))
        st.caption(curves.TIPPETT_CAPTION)
        tables.wrapped(
            "verbal scale", [{"Likelihood ratio": band, "Wording": words} for band, words in printed_scale()], {}
        )
        st.caption("A likelihood ratio weighs the style alone. It is not the probability that anyone wrote the text.")
    text.aside(result.model)
