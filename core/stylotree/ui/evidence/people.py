"""The case's people: who they are, who may be there twice, and renaming, merging or splitting them."""

import streamlit as st

from stylotree.base.phrases import counted, listed
from stylotree.case.store import Case
from stylotree.evidence.document import Role
from stylotree.evidence.people import lookalikes_among
from stylotree.ui import frame, tables, text, widgets
from stylotree.ui.evidence import spellings
from stylotree.ui.evidence.found import ROLES, WORDS
from stylotree.workflow.people import Person, people_in, rename

_PAIRS_SHOWN = 5


def show(case: Case, busy: bool) -> None:
    documents = case.all_documents()
    people = people_in(documents)
    if not people:
        text.notice("No text of this case names its writer yet.")
        return
    authors = {person.name: person for person in people if person.documents[0].author}
    for one, other, why in lookalikes_among(documents)[:_PAIRS_SHOWN]:
        fewer, more = sorted((authors[one], authors[other]), key=lambda person: len(person.documents))
        about, merging = st.columns([6, 1], vertical_alignment="center")
        with about:
            text.notice(f"{one} and {other} may be one person: {why}.", "caution")
        with merging:
            _merge("Merge", case, fewer, more.name, None, busy)
    spellings.show(case, busy)
    rows = [
        {
            "Name": person.name,
            "Role": ", ".join(WORDS[role] for role in person.roles),
            "Sent as": listed(person.addresses, 4),
            "Texts": len(person.counted),
            "Words": sum(document.words for document in person.counted),
            "Not counted": len(person.documents) - len(person.counted),
        }
        for person in people
    ]
    empty = {column for column in ("Sent as", "Not counted") if not any(row[column] for row in rows)}
    rows = [{column: cell for column, cell in row.items() if column not in empty} for row in rows]
    tables.show("people", rows, {"Words": "localized"})
    _renaming(case, people, set(authors), busy)


def _renaming(case: Case, people: list[Person], authors: set[str], busy: bool) -> None:
    """Giving one of a person's addresses a name of its own splits them."""
    choices = []
    for person in people:
        choices.append((person.name + " (disputed)" * (not person.documents[0].author), person))
        for sender, own in person.by_sender.items() if len(person.by_sender) > 1 else ():
            choices.append(
                (
                    f"{person.name}: only {f'as {sender}' if sender else 'the texts with no sender'}",
                    Person(person.name, own),
                )
            )
    who, naming, roles = st.columns([3, 3, 2])
    with who:
        label, person = choices[widgets.pick("Rename, merge or split", [label for label, _ in choices])]
    name = widgets.kept(
        naming.text_input,
        "New name, or that of the person to merge with",
        person.name,
        key=f"name {label}",
        max_chars=200,
    )
    role = ROLES.get(roles.selectbox("Role", ["as it is", *ROLES], key=f"role {label}"))
    name = " ".join(name.split())
    if name != person.name and name in authors:
        _merge("Merge them", case, person, name, role, busy)
    else:
        frame.button(
            "Save", rename, case, person.documents, name, role, disabled=busy or (name, role) == (person.name, None)
        )


def _merge(label: str, case: Case, person: Person, name: str, role: Role | None, busy: bool) -> None:
    question = f"The {counted(len(person.documents), 'text')} of {person.name} will count as the writing of {name}."
    key = f"{label} {person.name} {name}"
    frame.confirm(
        label, question, "They are one person", rename, case, person.documents, name, role, key=key, disabled=busy
    )
