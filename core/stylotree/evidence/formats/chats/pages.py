"""Exports that were made to be looked at. Read as pages, they would pass for one person's prose."""

import re

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.chats.chat import Source

_SIGNS = {
    "Telegram": re.compile(rb'<div class="message default clearfix'),
    "Discord": re.compile(rb'<div class="?chatlog__message|\A\W{0,3}={20,}\s+Guild: '),
    "Facebook or Instagram": re.compile(rb'<(?:div|section) class="[^"]{0,60}\b(?:_a6-g|_2lej)\b'),
}


def read(source: Source) -> None:
    if source.path.suffix.lower() in (".html", ".htm") or source.head.startswith("="):
        for program, sign in _SIGNS.items():
            if sign.search(source.data):
                cause = f"it is a {program} export in a form that Stylotree does not read. Export it again as JSON."
                raise Refusal("unreadable", cause)
