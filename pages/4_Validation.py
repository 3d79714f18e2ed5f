"""How often is this method wrong on texts like these?"""

import streamlit as st

from stylotree.attribution.validation import NO_VALIDATION
from stylotree.ui import analysis, charts, frame, tables, text

with frame.case_page("Validation") as case:
    validation = analysis.examination_or_stop(case).attribution.validation
    if validation is None:
        frame.lacking(NO_VALIDATION, "Evidence", "Add known texts")
    text.notice(validation.summary)
    st.caption(
        f"Each author's known texts were split into up to {validation.folds} blocks of neighbouring texts, with "
        "near-duplicates kept together. Each block in turn was hidden from the model and treated as disputed."
    )

    st.subheader("Who is mistaken for whom", anchor=False)
    charts.confusion(validation)

    st.subheader("By author", anchor=False)
    st.caption(
        "Recall is the share of an author's texts that ranked them first. "
        "Precision is the share of the texts that ranked them first that were theirs."
    )
    tables.show(
        [
            {"Author": a.author, "Texts": a.texts, "Recall": a.recall, "Precision": a.precision}
            for a in validation.authors
        ],
        {"Recall": "percent", "Precision": "percent"},
    )

    st.subheader("Misattributed texts", anchor=False)
    if misses := validation.misattributed:
        tables.show([{"File": m.file, "True author": m.author, "Ranked first": m.ranked_first} for m in misses])
    else:
        st.write("None.")
