"""Finding a word, a phrase or an sn-gram that the analyst types."""

import re
from dataclasses import dataclass

import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.evidence.canonical import fold
from stylotree.features.glossary import PARTS_OF_SPEECH, RELATIONS
from stylotree.features.layers import LabelledTrees, key_of
from stylotree.features.sngrams import SnGrams
from stylotree.features.subtrees import Shape
from stylotree.parsing.tree import Trees

WORDS = "Words"
_PIECE = re.compile(r"(?:\\.|[^\\\[\], ])+|[\[\],]")


@dataclass(frozen=True)
class Phrase:
    pattern: re.Pattern[str]

    def count(self, text: Trees) -> int:
        return len(self.pattern.findall(text.text))

    def find(self, text: Trees) -> list[list[int]]:
        """The tokens of each occurrence."""
        spans = (match.span() for match in self.pattern.finditer(text.text))
        return [
            list(range(np.searchsorted(text.end, start, side="right"), np.searchsorted(text.start, end)))
            for start, end in spans
        ]


@dataclass(frozen=True)
class Subtree:
    family: SnGrams
    shape: Shape
    labels: list[str]

    def count(self, text: Trees) -> int:
        return len(self.find(text))

    def find(self, text: Trees) -> list[list[int]]:
        if not {label.lower() for label in self.labels} <= {label.lower() for label in text.labels}:
            return []
        labelled = LabelledTrees(text)
        nodes = labelled.forest(self.family.max_children).subtrees(len(self.shape)).get(self.shape)
        if nodes is None:
            return []
        for column, label in enumerate(self.labels):
            layer = self.family.below if column else self.family.top
            spellings = np.array([key_of(label.lower()), key_of(label.upper())], dtype=np.uint64)
            nodes = nodes[np.isin(labelled.keys(layer)[nodes[:, column]], spellings)]
        return sorted(nodes.tolist())


def query(typed: str, kind: str | None = None) -> Phrase | Subtree:
    """`kind` is `WORDS` or an sn-gram type. Without one, brackets make it an sn-gram and its labels give the type."""
    canonical = fold(typed)
    if not canonical:
        raise StylotreeError("There is nothing to search for. Type a word, a phrase or an sn-gram.")
    if kind == WORDS or (kind is None and not re.fullmatch(r"\S+\[.*\]", canonical)):
        before, after = (guard * bool(re.match(r"\w", canonical[end])) for guard, end in ((r"\b", 0), (r"\b", -1)))
        return Phrase(re.compile(before + re.escape(canonical) + after, re.IGNORECASE))
    shape, labels = _read_notation(canonical)
    top, below = _layer_of(labels[:1]), _layer_of(labels[1:])
    return Subtree(SnGrams.of_type(kind or (top if top == below else f"{top}-{below}"), [len(shape)]), shape, labels)


def _layer_of(labels: list[str]) -> str:
    if all(label in PARTS_OF_SPEECH for label in labels):
        return "POS"
    return "DR" if all(label.lower().partition(":")[0] in RELATIONS for label in labels) else "Word"


def _read_notation(notation: str) -> tuple[Shape, list[str]]:
    shape, labels, open_nodes, previous = [], [], [-1], ","
    for piece in _PIECE.findall(notation):
        is_label = piece not in ("[", "]", ",")
        closed = len(open_nodes) == 1
        if is_label != (previous in ("[", ",")) or (piece, previous) == ("[", "]") or (piece in ("]", ",") and closed):
            break
        if is_label:
            shape.append(open_nodes[-1])
            labels.append(re.sub(r"\\(.)", r"\1", piece))
        elif piece == "[":
            open_nodes.append(len(shape) - 1)
        elif piece == "]":
            open_nodes.pop()
        previous = piece
    else:
        if len(open_nodes) == 1 and len(shape) > 1:
            return tuple(shape), labels
    raise StylotreeError(f"{notation} is not an sn-gram. Write it head first, as in NOUN[such] or VERB[he, to[go]].")
