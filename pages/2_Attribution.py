"""Who does the disputed text resemble, how surely, and because of which words?"""

import streamlit as st

from stylotree.base.locations import shipped_engine
from stylotree.likelihood.scale import as_ratio, verbal
from stylotree.likelihood.weights import load_engine
from stylotree.questions.attribution.result import OF_THE_MIXTURE, Attribution, TextResult
from stylotree.questions.verification.preparation import lone_candidates_pairs
from stylotree.report import ratio_picture
from stylotree.report.palette import author_colours
from stylotree.ui import changes, charts, earlier, frame, population, ratios, tables, text
from stylotree.ui.attribution import analysis, reasons
from stylotree.ui.verification import pair_result

RANKS_SHOWN = 10
REFUSALS_SHOWN = 3


def show_ranking(attribution: Attribution, result: TextResult) -> None:
    colours, shown = author_colours(attribution.authors), result.ranking[:RANKS_SHOWN]
    if attribution.recipe:
        charts.bars(
            [(e.author, e.score, colours[e.author]) for e in shown], "Score in the setting that ranks", "scores"
        )
    with st.expander("All candidates, and when one is named"):
        text.sentence(attribution.policy)
        table = [
            {"Candidate": e.author, "Score": e.score, "Likelihood ratio": as_ratio(e.log10_lr), "In words": words}
            for e in result.ranking
            if e.log10_lr is not None and (words := verbal(e.log10_lr, (e.author, "another writer")))
        ]
        tables.show("ranking", table, {"Score": "%+.3f"})


with frame.case_page("Attribution") as case:
    earlier.show(case, "attribution")
    examination = analysis.examination_or_stop(case)
    attribution = examination.attribution
    if refused := [result.reason for result in attribution.results if result.verdict == "refused"]:
        more = [f"There are {len(refused) - REFUSALS_SHOWN:,} more, which the report lists."]
        text.notice("\n".join(refused[:REFUSALS_SHOWN] + more * (len(refused) > REFUSALS_SHOWN)), "problem")
    if len(attribution.scored) > 1:
        text.notice(attribution.strength, "answer", attribution.conclusion)
        ratios.picture(ratio_picture.of_texts(attribution, attribution.scored, None))
        with st.expander("Every text's result"):
            tables.verdicts(attribution)
    result = analysis.choose_result(examination)
    analysis.verdict(examination, result)
    population.advise(result.kinds)
    if cautions := f"{attribution.from_search} {attribution.too_many_candidates(result)}".strip():
        text.notice(cautions, "caution")
    if attribution.calls_for_a_search(result):
        frame.link("Search", "Search them for leads instead →")
    ratios.of_candidates(examination, result)
    for sentence in attribution.reliability(result):
        text.sentence(sentence)
    if result.hands and result.parts:
        tables.wrapped("parts", result.part_rows, {})
        changes.timeline(result.hands)
        changes.each_side(examination.evidence, result.hands)
        text.notice(OF_THE_MIXTURE, "caution")
    frame.link("Cross-checks", "Could it be someone else, or only the topic? →")
    if attribution.alternative:
        text.sentence(attribution.alternative.summary)
    with st.expander(population.TITLE):
        population.choose(case, load_engine(shipped_engine()), False, attribution.alternative)

    best = result.strongest
    if result.pair:
        text.aside(attribution.policy)
        [pair] = lone_candidates_pairs(examination.evidence, [examination.text_of(result)])
        pair_result.reasons(examination.evidence, pair, result.pair, (best.author, "another writer"))
    else:
        show_ranking(attribution, result)
        rival = reasons.side_by_side(examination, result)
        ratios.growth(result.batch, author_colours(attribution.authors))
        text.heading(f"What makes up the ratio for {best.author}")
        ratios.steps(examination.families(result), best.log10_lr, (best.author, "another writer"))
        with st.expander("The lead over the other candidate, by family of features"):
            reasons.families(examination, result, rival)
