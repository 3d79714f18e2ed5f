"""Who in this collection writes like the disputed text?"""

import streamlit as st

from stylotree.case.answers import Answer, evidence_of
from stylotree.questions.search.collection import Collection
from stylotree.questions.search.request import SearchRequest
from stylotree.ui import frame, population, tables, text, widgets
from stylotree.ui.search import leads
from stylotree.workflow.search import case_of_leads

CANDIDATES, REFUSALS_SHOWN = 5, 3

with frame.case_page("Search") as case:
    busy, evidence = frame.show_job(case, SearchRequest.question), evidence_of(case)
    answer = Answer(case, evidence, SearchRequest())
    leads.current(answer, busy, "List the known writers who write most like each disputed text, however many they are.")
    found = answer.result
    assert found is not None
    if refused := [result.refusal for result in found.results if result.refusal]:
        text.notice("\n".join(refused[:REFUSALS_SHOWN]), "problem")
    if not (searched := found.searched):
        st.stop()
    result = searched[0]
    if len(searched) > 1:
        text.notice(found.caveat, "answer", found.conclusion)
        tables.show("first leads", found.first_leads)
        result = searched[widgets.pick("Text", [f"{one.file}: {one.conclusion}" for one in searched])]
    text.notice(result.reason(found.accounts), "answer", result.conclusion)
    population.advise(result.kinds)
    listed = [(lead.author, lead) for lead in result.leads]
    clicked = leads.choose(f"leads {result.document}", listed, result.rows, "strangers")
    tables.download("leads", found.table)
    text.sentence(f"{result.reliability} {result.assumed}")
    count = min(CANDIDATES, len(result.leads))
    if st.button(f"Make a case of the first {count}", disabled=busy):
        frame.go_to("Attribution", case_of_leads(case, result, count))
    text.aside("That case weighs them in full. Its verdict allows for the size of this search, and its report says so.")
    leads.limits()
    [asked] = [one for one in evidence.disputed if one.id == result.document]
    lead = result.leads[clicked or 0].author
    leads.side_by_side(Collection.again(evidence, found.parser), asked.name, asked.documents, lead)
