"""The sentences that the analyst has chosen for the report."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from stylotree.case.store import Case
from stylotree.evidence.document import Document
from stylotree.report.contents import Example


@dataclass(frozen=True)
class Pin:
    about: str
    """What the sentence is an example of."""
    document: int
    text_hash: str
    parser: str
    tokens: tuple[int, ...]


def pins_of(case: Case, parser: str) -> list[Pin]:
    """Those whose texts are still in use, with the same words and the same parse."""
    in_use = {(d.id, d.text_hash, parser) for d in [*case.documents("known"), *case.documents("disputed")]}
    return [pin for pin in _stored(case) if (pin.document, pin.text_hash, pin.parser) in in_use]


def add_pins(case: Case, parser: str, example: Example) -> None:
    pins = [
        Pin(example.about, quoted.document.id, quoted.document.text_hash, parser, quoted.sentence.marked_tokens)
        for quoted in example.quotations
    ]
    _save(case, list(dict.fromkeys([*_stored(case), *pins])))


def remove_pin(case: Case, pin: Pin) -> None:
    _save(case, [other for other in _stored(case) if other != pin])


def drop_pins_of(case: Case, documents: Sequence[Document]) -> None:
    numbers = {document.id for document in documents}
    _save(case, [pin for pin in _stored(case) if pin.document not in numbers])


def _stored(case: Case) -> list[Pin]:
    return msgspec.json.decode(case.detail("examples") or "[]", type=list[Pin])


def _save(case: Case, pins: Sequence[Pin]) -> None:
    case.set_detail("examples", msgspec.json.encode(pins).decode() if pins else "")
