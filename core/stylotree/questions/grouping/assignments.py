"""Simulated answers to set assignments, which only one pool has of its own."""

import random
from collections import defaultdict

from stylotree.features.passages import opening
from stylotree.parsing.tree import Token, Trees

# An assignment sets the person and the tense as well as the subject.
_SET_BY_AN_ASSIGNMENT = {"NOUN", "PROPN", "VERB", "ADJ", "NUM", "PRON", "AUX", "ADP"}


def answer_to(text: Trees, subject: Trees, form: Trees, share: float, draw: random.Random) -> Trees:
    """Half that share of the text gives way to `form`, and then the whole is put on the subject."""
    words = int(text.is_word().sum())
    borrowed = opening(form, max(1, round(words * share / 2)))
    own = opening(text, max(1, words - int(borrowed.is_word().sum())))
    return _on_the_subject_of(Trees.joined([own, borrowed]), subject, share, draw)


def _on_the_subject_of(text: Trees, source: Trees, share: float, draw: random.Random) -> Trees:
    """The text with that share of its words changed for the source's words of the same tag. Its trees stay."""
    stock = defaultdict(list)
    for word, tag in zip(source.word.tolist(), source.tag.tolist(), strict=True):
        stock[source.labels[tag]].append(source.labels[word])
    written, tokens, end, openers = "", [], 0, set(text.sentence_starts.tolist())
    for n in range(len(text)):
        word, pos, tag, relation = (text.labels[column[n]] for column in (text.word, text.pos, text.tag, text.relation))
        if pos in _SET_BY_AN_ASSIGNMENT and word.isalnum() and stock[tag] and draw.random() < share:
            new = draw.choice(stock[tag])
            word = new.capitalize() if n in openers and word.istitle() else new
        written, end = written + text.text[end : text.start[n]] + word, int(text.end[n])
        tokens.append(Token(len(written) - len(word), len(written), pos, tag, relation, text.head[n], n in openers))
    return Trees.from_tokens(written, tokens)
