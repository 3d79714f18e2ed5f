"""Labelled pairs of texts, and the `[SNIPPET]` CSV that holds them."""

from dataclasses import dataclass
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.evidence.canonical import fold
from stylotree.evidence.document import Refusal
from stylotree.evidence.formats import suffix_of
from stylotree.evidence.formats.tables import read_table

SEPARATOR = "[SNIPPET]"
_LABELS = {"1": True, "0": False, "1.0": True, "0.0": False, "true": True, "false": False}


@dataclass(frozen=True)
class LabelledPair:
    first: str
    second: str
    same_author: bool


def read_pairs(path: Path) -> list[LabelledPair]:
    """A TEXT column with two texts joined by `[SNIPPET]`, and a LABEL column: 1 for one author, 0 for two."""
    try:
        rows = list(read_table(suffix_of(path.name), path.read_bytes(), ["text"]))
    except Refusal as refusal:
        raise StylotreeError(refusal.about(str(path)).message) from refusal
    if not rows or "label" not in rows[0].cells:
        raise StylotreeError(f"{path} has no TEXT and LABEL columns. Add a first line that names them.")
    return [_pair(f"{path}, line {row.number}", row.cells) for row in rows]


def _pair(place: str, cells: dict[str, str]) -> LabelledPair:
    texts, label = [fold(text) for text in cells.get("text", "").split(SEPARATOR)], cells.get("label", "").strip()
    if len(texts) != 2 or not all(texts):
        raise StylotreeError(f"{place}: TEXT must be two texts joined by {SEPARATOR}. Mend or delete that row.")
    if label.lower() not in _LABELS:
        raise StylotreeError(f"{place}: LABEL is {label!r}. Use 1 for one author and 0 for two.")
    return LabelledPair(texts[0], texts[1], _LABELS[label.lower()])
