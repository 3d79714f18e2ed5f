"""Choosing the two sides of a verification, its kind of writing and its model."""

from dataclasses import dataclass, field

import streamlit as st

from stylotree.case.answers import evidence_of, start_answering
from stylotree.case.settings import choose_verifier, settings_of
from stylotree.case.store import Case, in_order
from stylotree.evidence.document import Document
from stylotree.evidence.sources import Delivery
from stylotree.likelihood.card import read_card
from stylotree.likelihood.panel import Alternative
from stylotree.likelihood.weights import load_engine
from stylotree.questions.texts import disputed_texts
from stylotree.questions.verification.request import PairRequest
from stylotree.ui import frame, population, results, text, widgets
from stylotree.ui.evidence import adding
from stylotree.workflow.evidence import add_delivery, set_in_use
from stylotree.workflow.pair_files import several_writers

FORM = "pair"


@dataclass(frozen=True)
class _Side:
    documents: list[Document] = field(default_factory=list)
    delivery: Delivery = field(default_factory=Delivery)

    def take_in(self, case: Case) -> tuple[list[Document], list[str]]:
        """With why any file was refused."""
        receipt = add_delivery(case, self.delivery, "compared")
        set_in_use(case, receipt.present, True)
        return [*self.documents, *in_order(receipt.documents)], [finding.message for finding in receipt.refused]


def new_pair(case: Case, busy: bool) -> None:
    left, right = st.columns(2)
    with left:
        known_side = _side(case, "known")
    with right:
        questioned_side = _side(case, "questioned")
    if st.button("Compare", type="primary", disabled=busy):
        if not all(side.documents or side.delivery != Delivery() for side in (known_side, questioned_side)):
            text.notice("Give a text for each side.", "caution")
            return
        (known, refused), (questioned, more) = known_side.take_in(case), questioned_side.take_in(case)
        if not known or not questioned:
            text.notice("\n".join([*refused, *more, "Each side needs a text that can be used."]), "problem")
            return
        if clash := several_writers([document for document in known if document.role == "compared"]):
            text.notice(f"{clash} Add them on the Evidence page, and choose one person's writing here.", "caution")
            return
        requests = [PairRequest.of(one.name, known, one.documents) for one in disputed_texts(questioned)]
        start_answering(case, requests)
        results.turn_to(requests[0])
        widgets.empty(FORM)
        st.session_state["receipt"] = [*refused, *more]
        st.rerun()


def kind_of_writing(case: Case, busy: bool, found: Alternative | None) -> None:
    with frame.plain_failures():
        if read_card(settings_of(case).verifier).kind == "engine":
            population.choose(case, load_engine(settings_of(case).verifier), busy, found)


def model(case: Case, busy: bool) -> None:
    with frame.plain_failures():
        folder = widgets.kept(
            st.text_input,
            "A folder from `stylotree train-verifier`; empty for the shipped model",
            case.detail("verifier"),
        )
        if st.button("Use this model", disabled=busy):
            choose_verifier(case, folder.strip())
            st.rerun()
        text.aside(f"Trained on: {read_card(settings_of(case).verifier).terms}")


def _side(case: Case, side: str) -> _Side:
    evidence = evidence_of(case)
    documents = [d for d in evidence.all_documents if d.in_use and d.role != "reference" and not evidence.is_copy(d)]
    ways = ["From the case", "Paste", "Upload"] if documents else ["Paste", "Upload"]
    first = 0 if case.documents("known" if side == "known" else "disputed") else ways.index("Paste")
    way = widgets.kept(st.radio, f"**The {side} side**", ways, first, horizontal=True, key=widgets.field(FORM, side))
    if way == "Paste":
        pasted = widgets.kept(st.text_area, f"The {side} text", height=180, key=widgets.field(FORM, f"{side} text"))
        usual, key = adding.unused_text_name(case, f"Pasted {side} text"), widgets.field(FORM, f"{side} name")
        name = widgets.kept(st.text_input, f"A name for the {side} text", key=key, placeholder=usual, max_chars=200)
        name = adding.unused_text_name(case, name.strip() or usual)
        return _Side(delivery=Delivery.of_text(name, pasted)) if pasted.strip() else _Side()
    if way == "Upload":
        files = st.file_uploader(
            f"The {side} files",
            accept_multiple_files=True,
            key=widgets.field(FORM, f"{side} files"),
            max_upload_size=adding.MAX_MEGABYTES,
        )
        return _Side(delivery=Delivery.of_uploads((file.name, file.getvalue()) for file in files))
    in_question_first = sorted(documents, key=lambda document: (document.role != "disputed", document.role == "known"))
    choices = [(one.name, list(one.documents)) for one in disputed_texts(in_question_first)]
    if side == "known":
        by_author: dict[str, list[Document]] = {}
        for document in case.documents("known"):
            by_author.setdefault(f"Everything by {document.author}", []).append(document)
        choices = [*by_author.items(), *choices]
    return _Side(choices[widgets.pick(f"The {side} writing", [name for name, _ in choices])][1])
