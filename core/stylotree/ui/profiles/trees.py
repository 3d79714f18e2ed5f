"""Sentences and their dependency trees."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import Any

import streamlit as st

from stylotree.features.sentences import Quotation, Sentence
from stylotree.report.palette import SUPPORTING
from stylotree.ui import text

_OPTIONS = {"distance": 90, "word_spacing": 28, "arrow_spacing": 10, "offset_x": 50}
_WORDS_AROUND_MARKS = 10


def show_tree(sentence: Sentence) -> None:
    from spacy_streamlit import visualize_parser

    with st.container(key="any-tree"):
        visualize_parser(_for_displacy(sentence), title=None, manual=True, key="tree", displacy_options=_OPTIONS)


def show_marked_tree(sentence: Sentence, whole: bool) -> None:
    shown = sentence if whole else sentence.around_marks(_WORDS_AROUND_MARKS)
    image = b64encode(marked_svg(shown).encode()).decode()
    classes = "sty-tree sty-whole" if whole else "sty-tree"
    st.html(f'<div class="{classes}"><img alt="Dependency tree" src="data:image/svg+xml;base64,{image}"></div>')


def marked_svg(sentence: Sentence) -> str:
    """displaCy cannot highlight, so the marked words and arcs are styled by their position."""
    from spacy import displacy

    svg = displacy.render(_for_displacy(sentence), manual=True, options=_OPTIONS, jupyter=False)
    words = [f"svg > text:nth-of-type({n})" for n, word in enumerate(sentence.words, 1) if word.marked]
    arcs = [f"svg > g:nth-of-type({n})" for n, (*_, marked) in enumerate(sentence.arcs(), 1) if marked]
    rules = ["svg > text, svg > g { color: #666 }"]
    rules += [f"{selector} {{ color: {SUPPORTING}; font-weight: bold }}" for selector in words + arcs]
    rules += [f"{selector} .displacy-arc {{ stroke-width: 4px }}" for selector in arcs]
    return svg.replace("</svg>", f"<style>{' '.join(rules)}</style></svg>")


def show_quotations(quotations: Sequence[Quotation]) -> None:
    lines = []
    for number, quoted in enumerate(quotations, 1):
        words = (
            (f'<mark class="sty-for">{escape(word.text)}</mark>' if word.marked else escape(word.text)) + word.after
            for word in quoted.sentence.words
        )
        lines.append(f'<b>{number}.</b> {"".join(words)} <span class="sty-aside">{escape(quoted.document.name)}</span>')
    text.document_box("\n".join(lines))


def _for_displacy(sentence: Sentence) -> dict[str, Any]:
    # displaCy escapes words, but not tags or labels.
    return {
        "words": [{"text": word.text, "tag": escape(word.pos)} for word in sentence.words],
        "arcs": [
            {
                "start": min(head, dependent),
                "end": max(head, dependent),
                "label": escape(relation),
                "dir": "left" if dependent < head else "right",
            }
            for head, dependent, relation, _ in sentence.arcs()
        ],
    }
