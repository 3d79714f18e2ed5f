"""Why the leader leads: families, single features, and the text itself."""

from functools import partial

import streamlit as st

from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.examples import example_of
from stylotree.questions.attribution.result import TextResult
from stylotree.report.palette import side_colour
from stylotree.style.classifier.explanation import Explanation
from stylotree.ui import charts, tables, text, widgets
from stylotree.ui.attribution import analysis


def show(examination: Examination, result: TextResult) -> None:
    leader, *others = (entry.author for entry in result.ranking)
    text.heading(f"What sets {leader} apart from another candidate")
    rival = others[widgets.pick("Compared with", others)]
    explanation = examination.explain(result, rival)
    _families(examination, explanation, leader, rival)

    st.subheader("The strongest features", anchor=False)
    st.caption(
        "The effect is a feature's exact contribution to the lead (its SHAP value). Rates are per 1,000 words. "
        "These are the strongest of many small habits."
    )
    for author, items in ((leader, explanation.supporting), (rival, explanation.opposing)):
        text.sentence(f"For {author}" if author == leader else f"Against {leader}, and for {rival}")
        tables.features(
            "features for" if author == leader else "features against",
            items,
            explanation,
            examination.attribution.authors,
        )

    st.subheader("In the text", anchor=False)
    _highlighted_text(examination, result, explanation, leader, rival)


def _families(examination: Examination, explanation: Explanation, leader: str, rival: str) -> None:
    ordered = sorted(explanation.families.items(), key=lambda item: -item[1])
    rows = [(title, part, side_colour(part)) for title, part in ordered]
    text.sentence(f"{examination.attribution.lead(explanation)} Each family of features has this part in it:")
    if explanation.lead > 1e-6:
        rows = [(f"{title} ({part / explanation.lead:z.0%})", part, colour) for title, part, colour in rows]
    charts.bars(rows, f"Right favours {leader}; left favours {rival}", "families")
    if examination.attribution.has_trees:
        st.caption(
            "An sn-gram is a small piece of a sentence's grammatical tree, labelled with words, parts of speech (POS) "
            "or grammatical roles (DR)."
        )


def _highlighted_text(
    examination: Examination, result: TextResult, explanation: Explanation, leader: str, rival: str
) -> None:
    present = [item.feature for item in [*explanation.supporting, *explanation.opposing] if item.count]
    options = ["All the features above", *(f"{f.description.reading} ({f.family})" for f in present)]
    choice = widgets.pick("Highlight", options)
    content, marks = examination.highlighted(result, present[choice - 1 : choice] if choice else present)
    text.legend(f"for {leader}", f"for {rival}")
    widgets.marked_text(content, marks, "Part")
    st.caption("Point at a marked word to see its features. Highlight one sn-gram to choose it for the report.")
    if choice and examination.is_sngram(present[choice - 1]):
        example = partial(example_of, examination, result, present[choice - 1])
        analysis.pin_button(examination.attribution.parser, "Use this as the report's example", example, "pin feature")
