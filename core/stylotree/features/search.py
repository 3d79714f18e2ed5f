"""Finding a word, a phrase or an sn-gram that the analyst types."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.evidence.canonical import fold
from stylotree.features.glossary import PARTS_OF_SPEECH, RELATIONS
from stylotree.features.layers import LabelledTrees, Layer, key_of
from stylotree.features.sngrams import SnGrams
from stylotree.features.subtrees import Forest, Shape
from stylotree.parsing.tree import Trees

WORDS = "Words"
_PIECE = re.compile(r"(?:\\.|[^\\\[\], ])+|[\[\],]")


@dataclass(frozen=True)
class Phrase:
    words: str

    @property
    def reading(self) -> str:
        return f"the wording “{self.words}”, with or without capitals"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        before, after = (r"\b" * bool(re.match(r"\w", self.words[end])) for end in (0, -1))
        return re.compile(before + re.escape(self.words) + after, re.IGNORECASE)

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
    shape: Shape
    nodes: list[tuple[Layer, str]]

    @property
    def reading(self) -> str:
        def below(node: int) -> str:
            layer, label = self.nodes[node]
            names = {"POS": PARTS_OF_SPEECH.get(label.upper()), "DR": RELATIONS.get(label.lower())}
            own = (names[layer] or f"a word labelled {label}") if layer in names else f"“{label}”"
            children = " and then ".join(below(n) for n, parent in enumerate(self.shape) if parent == node)
            return f"{own} that governs {children}" if children else own

        return f"an sn-gram: {below(0)}"

    def count(self, text: Trees) -> int:
        return len(self.find(text))

    def find(self, text: Trees) -> list[list[int]]:
        if not {label.lower() for _, label in self.nodes} <= {label.lower() for label in text.labels}:
            return []
        labelled = LabelledTrees(text)
        fits = [
            np.isin(labelled.keys(layer), np.array([key_of(label.lower()), key_of(label.upper())], dtype=np.uint64))
            for layer, label in self.nodes
        ]
        # With the dependents that cannot fit cut off, no limit on their number is needed.
        head = np.where(np.any(fits[1:], axis=0), text.head, np.arange(len(text)))
        found = Forest(head, len(text)).subtrees(len(self.shape)).get(self.shape)
        if found is None:
            return []
        return sorted(found[np.all([own[tokens] for own, tokens in zip(fits, found.T, strict=True)], axis=0)].tolist())


def query(typed: str, kind: str | None = None) -> Phrase | Subtree:
    """`kind` is `WORDS` or an sn-gram type. Without one, brackets make it an sn-gram and each label says what it is."""
    canonical = fold(typed)
    if kind != WORDS and (quoted := re.fullmatch(r"""(["'])\s*(\S.*?)\s*\1""", canonical)):
        canonical = quoted[2]
    if not canonical:
        raise StylotreeError("There is nothing to search for. Type a word, a phrase or an sn-gram.")
    if kind == WORDS or (kind is None and not re.fullmatch(r"\S+ ?\[.*\]", canonical)):
        return Phrase(canonical)
    shape, labels = _read_notation(canonical)
    family = SnGrams.of_type(kind or "Word", [len(shape)])
    layers = [family.top, *[family.below] * (len(shape) - 1)] if kind else map(_layer_of, labels)
    return Subtree(shape, list(zip(layers, labels, strict=True)))


def _layer_of(label: str) -> Layer:
    if label not in PARTS_OF_SPEECH and label.lower().partition(":")[0] in RELATIONS:
        return "DR"
    return "POS" if label.upper() in PARTS_OF_SPEECH else "Word"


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
