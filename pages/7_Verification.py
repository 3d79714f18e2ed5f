"""Did one person write these two texts, and how strong is the evidence?"""

import streamlit as st

from stylotree.case.answers import answers_of
from stylotree.case.writers import known_writer
from stylotree.questions.verification.request import PairRequest
from stylotree.ui import earlier, frame, population, ratios, results, text, widgets
from stylotree.ui.evidence import adding, reference
from stylotree.ui.verification import pair_form, pair_result

with frame.case_page("Verification") as case:
    with st.container():  # whatever comes and goes in here, the form below keeps its place and its uploads
        adding.show_receipt()
        earlier.show(case, "verification")
        busy = frame.show_job(case, "verification")
        answers = answers_of(case, "verification")
        answer = results.choose("Pair", answers)
        result = answer and answer.result
        if answer:
            results.out_of_date(answer, busy, answers)
        else:
            text.notice("Choose two sides, to weigh whether one person wrote both.")
        if answer and result and isinstance(answer.request, PairRequest):
            pair_result.conclusion(result, answer.is_current, known_writer(case, answer.evidence, answer.request))
            population.advise(result.kinds)
            ratios.of_pair(result)

    title = "Compare another pair" if answer else "Compare two sides"
    with st.expander(title, expanded=not answer, key=widgets.field(pair_form.FORM, title)):
        pair_form.new_pair(case, busy)
    with st.container():
        if answer and result and answer.is_current and isinstance(answer.request, PairRequest):
            pair_result.reasons(answer.evidence, answer.request.pair(answer.evidence), result)

    with st.expander(population.TITLE):
        pair_form.kind_of_writing(case, busy, result.alternative if answer and answer.is_current and result else None)
    with st.expander("Reference texts by other writers"):
        reference.show(case, busy)
    with st.expander("Model"):
        pair_form.model(case, busy)
    results.withdrawn(answers, busy)
    if answer:
        results.withdrawing(answer, "Withdraw this pair", busy)
