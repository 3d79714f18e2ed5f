"""Who does the disputed text resemble, how surely, and because of which words?"""

import streamlit as st

from stylotree.palette import author_colours
from stylotree.ui import analysis, charts, frame, reasons, tables, text

RANKS_SHOWN = 10
REFUSALS_SHOWN = 3

with frame.case_page("Attribution") as case:
    examination = analysis.examination_or_stop(case)
    attribution = examination.attribution
    scored, authors = attribution.scored, attribution.authors
    if refused := [result.reason for result in attribution.results if result.verdict == "refused"]:
        more = [f"{len(refused) - REFUSALS_SHOWN:,} more are listed on the Evidence page."]
        text.notice("\n".join(refused[:REFUSALS_SHOWN] + more * (len(refused) > REFUSALS_SHOWN)), "problem")
    if len(scored) > 1:
        text.notice(attribution.summary)
        tables.verdicts(attribution)
        st.caption(
            "Strength is how like the closest candidate a text is. The bar is what an outsider seldom reaches. A text "
            "that clears it can still fail another check, such as that for topic."
        )
    result = analysis.choose_result(examination)
    analysis.verdict(result)
    text.sentence(result.reliability)
    if result.topic:
        text.sentence(result.topic.summary)
    frame.link("Cross-checks", "Could it be someone else, or only the topic? →")

    st.subheader("Ranking", anchor=False)
    colours = author_colours(authors)
    ranks = [(entry.author, entry.score, colours[entry.author]) for entry in result.ranking]
    charts.bars(ranks[:RANKS_SHOWN], "Score: higher is more alike. It is not a probability.", "ranking")
    if len(ranks) > RANKS_SHOWN:
        with st.expander("All candidates"):
            tables.show(
                "ranking", [{"Candidate": author, "Score": score} for author, score, _ in ranks], {"Score": "%+.3f"}
            )
    if attribution.recipe:
        text.aside(f"Ranked by: {attribution.recipe}. The default method sets the bar, and must agree.")

    reasons.show(examination, result)
