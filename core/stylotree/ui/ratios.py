"""What any likelihood ratio shows: its steps, the habits beneath them, and how far to trust it."""

from collections.abc import Mapping, Sequence

import streamlit as st

from stylotree.likelihood import scale
from stylotree.likelihood.comparison import FamilyShare
from stylotree.likelihood.performance import Performance
from stylotree.likelihood.shapley import STEPS_EXPLAINED
from stylotree.questions.batch import Batch
from stylotree.report import curves
from stylotree.ui import charts, tables, text, widgets


def steps(families: Sequence[FamilyShare], log10_lr: float | None, sides: tuple[str, str]) -> None:
    axis = f"Right points to {sides[0]}; left to {sides[1]}"
    total = "Score" if log10_lr is None else f"Likelihood ratio {scale.as_ratio(log10_lr)}"
    charts.waterfall([(share.family, share.contribution) for share in families], total, axis, "steps", "+z.2f")
    st.caption("Each step is an exact SHAP value." if log10_lr is None else STEPS_EXPLAINED)
    if openable := [share for share in families if share.habits]:
        with st.expander("The single features within a family"):
            share = openable[widgets.pick("Family", [share.family for share in openable])]
            rows = [(f"{h.row['Habit']}: {h.row['Use']}".rstrip(": "), h.contribution) for h in share.habits]
            if abs(share.remainder) > 1e-6:
                rows.append(("All its other features", share.remainder))
            charts.waterfall(rows, "The family's total", "Right makes the two sides more alike", "family", "+z.4f")
            if share.similarity is not None:
                st.caption("These add up to the family's raw similarity, before it is set against the context.")


def growth(batch: Batch | None, colours: Mapping[str, str]) -> None:
    if batch and batch.course:
        st.subheader("As texts are added", anchor=False)
        text.sentence(batch.course)
        series = curves.growth(batch, colours)
        charts.curves(series, curves.GROWTH_AXES, "growth", levels=curves.ratio_ticks(series))


def tests(performance: Performance, log10_lr: float) -> None:
    charts.curves(curves.tippett(performance), curves.TIPPETT_AXES, "tippett", (log10_lr, "this text"))
    st.caption(curves.TIPPETT_CAPTION)


def verbal_scale(sides: tuple[str, str]) -> None:
    rows = [{"Likelihood ratio": band, "Wording": words} for band, words in scale.printed_scale(sides)]
    tables.wrapped("verbal scale", rows, {})
    text.aside(
        f"After the {scale.SOURCE}. A likelihood ratio weighs the style alone. It is not the probability that anyone "
        "wrote the text."
    )
