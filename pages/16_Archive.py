"""A collection that grows, and that any case can draw on."""

import streamlit as st

from stylotree.case.answers import evidence_of
from stylotree.case.archive import is_archive
from stylotree.case.jobs import start_job
from stylotree.case.store import Case
from stylotree.ui import frame, text, timeline, widgets
from stylotree.ui.evidence import adding, from_archive
from stylotree.workflow.archive import COPIES_STAY, READING, Holdings, erase_people, make_archive


def erase(case: Case, name: str) -> None:
    st.session_state["receipt"] = [Holdings.of(case, erase_people(case, [name])).summary]


with frame.case_page("Archive") as case:
    adding.show_receipt()
    busy, evidence = frame.show_job(case, READING), evidence_of(case)
    if not is_archive(case):
        text.notice("An archive is a collection of known writing that grows. Any case on this machine can draw on it.")
        st.subheader("Draw on an archive", anchor=False)
        from_archive.show(case, busy, ["known", "reference"])
        st.subheader("Or keep this case as one", anchor=False)
        text.sentence("Its known writing is then offered to your other cases, and only new texts are checked and read.")
        frame.button("Make this case an archive", make_archive, case, disabled=busy)
        st.stop()
    text.notice(Holdings.of(case).summary)
    with st.container(horizontal=True, vertical_alignment="center"):
        frame.button("Read the new texts", start_job, case, READING, type="primary", disabled=busy)
        frame.link("Search", "Search it →")
        frame.link("Linked accounts", "Find linked accounts →")
    text.aside("Reading makes searches and other cases quick. If it is stopped, it goes on from where it was.")
    with st.expander("Add texts", expanded=not evidence.all_documents):
        adding.show(case, busy, ["known"], ["known"])
    if people := list(dict.fromkeys(document.author for document in evidence.all_documents if document.author)):
        st.subheader("One person", anchor=False)
        person = people[widgets.pick("Person", people)]
        if not busy and widgets.kept(st.toggle, "Show their texts over time"):
            timeline.show(evidence, person)
        question = f"This erases every text by {person}, and the archive's results. It cannot be undone. {COPIES_STAY}"
        frame.confirm("Erase this person", question, "Erase for good", erase, case, person, key=person, disabled=busy)
