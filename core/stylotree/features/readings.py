"""Features in plain English."""

from stylotree.features.glossary import MARKS, PARTS_OF_SPEECH, RELATIONS, TAGS
from stylotree.features.layers import OUTLINES, LabelledTrees, Layer
from stylotree.features.subtrees import Shape


def read_subtree(text: LabelledTrees, shape: Shape, nodes: list[tuple[Layer, int]], node: int = 0) -> str:
    children = [child for child, parent in enumerate(shape) if parent == node]
    phrase = _read_token(text, *nodes[node])
    if not children:
        return phrase
    dependents = " and ".join(read_subtree(text, shape, nodes, child) for child in children)
    if node == 0:
        return f"{phrase} {_link(text, nodes[0], [nodes[child] for child in children])} {dependents}"
    return f"{phrase} (which governs {dependents})"


def read_sequence(text: LabelledTrees, layer: Layer, tokens: list[int]) -> str:
    labels = [text.label(layer, token) for token in tokens]
    if all(text.shows_word(layer, token) for token in tokens) and not any(label in MARKS for label in labels):
        return f"the word “{labels[0]}”" if len(labels) == 1 else f"the words “{' '.join(labels)}”"
    return ", then ".join(_read_token(text, layer, token) for token in tokens)


def _link(text: LabelledTrees, top: tuple[Layer, int], children: list[tuple[Layer, int]]) -> str:
    """A feature does not say how a word depends on its head, but all that hangs on a noun modifies it."""
    is_noun = top[0] == "POS" and text.label(*top) in ("NOUN", "PROPN")
    are_words = all(text.shows_word(*child) and text.label(*child).isalpha() for child in children)
    return "modified by" if is_noun and are_words else "that governs"


def _read_token(text: LabelledTrees, layer: Layer, token: int) -> str:
    label = text.label(layer, token)
    if layer in ("Outline", "Capitals") and label in OUTLINES:
        return OUTLINES[label]
    if layer == "Outline" or text.shows_word(layer, token):
        return MARKS.get(label, f"“{label}”")
    if layer == "DR":
        return RELATIONS.get(label.lower(), f"a word in the role {label}")
    return (TAGS if layer == "Tag" else PARTS_OF_SPEECH).get(label, f"a word tagged {label}")
