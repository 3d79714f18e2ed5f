"""Quotations that a forum or a messenger has marked with tags, in a text that is otherwise plain."""

import re

_TAG = re.compile(
    r"(?:<|&lt;)(/?)(?:block)?quote(?:\s[^<>]{0,500}?)?(?:>|&gt;)|\[(/?)quote(?:[=: ][^\[\]\n]{0,200})?\]",
    re.IGNORECASE,
)


def tagged_quotations(text: str) -> list[tuple[int, int]]:
    """The outermost ones, with their tags. One that is never closed stays."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for tag in _TAG.finditer(text):
        if not (tag[1] or tag[2]):
            opened.append(tag.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, tag.end()))
    return spans
