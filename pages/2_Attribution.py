"""Who does the disputed text resemble, how surely, and because of which words?"""

import streamlit as st

from stylotree.attribution.validation import NO_VALIDATION
from stylotree.palette import author_colour
from stylotree.ui import analysis, charts, frame, reasons, tables, text, widgets

RANKS_SHOWN = 10

with frame.case_page("Attribution") as case:
    examination = analysis.examination_or_stop(case)
    attribution = examination.attribution
    scored, authors = attribution.scored, attribution.authors
    if refused := case.refusals("disputed"):
        text.notice("\n".join(finding.message for finding in refused[:5]), "problem")
    if not scored:
        frame.lacking(attribution.summary, "Evidence", "Add a disputed text")

    result = scored[0]
    if len(scored) > 1:
        text.notice(attribution.summary)
        tables.verdicts(attribution)
        result = scored[widgets.pick("Look into", [result.file for result in scored])]
    text.notice(result.reason, "good" if result.author else "caution", f"{result.file}: {result.conclusion}")

    st.subheader("Ranking", anchor=False)
    ranks = [(entry.author, entry.score, author_colour(authors.index(entry.author))) for entry in result.ranking]
    charts.bars(ranks[:RANKS_SHOWN], "Score: higher is more alike. It is not a probability.", "ranking")
    if len(ranks) > RANKS_SHOWN:
        with st.expander("All candidates"):
            tables.show([{"Candidate": author, "Score": score} for author, score, _ in ranks], {"Score": "%+.3f"})
    text.aside(attribution.validation.summary if attribution.validation else NO_VALIDATION)

    reasons.show(examination, result)
