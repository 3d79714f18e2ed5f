"""Blocks to a typeset PDF."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import typst

from stylotree.base.phrases import shortened
from stylotree.report.blocks import Block

_TEMPLATE = Path(__file__).with_name("template.typ")
_ONE_PER_PAGE = b"""
#set page(width: 30pt, height: 30pt, margin: 5pt)
#for character in json(bytes(sys.inputs.characters)) { page(character) }
"""
_IN_NO_FONT = "\U0010fffd"


def typeset(title: str, blocks: Sequence[Block]) -> bytes:
    report = json.dumps({"title": title, "footer": shortened(title, 80), "blocks": blocks}, ensure_ascii=False)
    report = re.sub(r"(?<!\\)((?:\\\\)*)\\(?:u00[01][0-9a-f]|[bfr])", r"\1 ", report)  # control characters
    codes = {ord(character): f"[U+{ord(character):04X}]" for character in _without_glyph(set(report))}
    return typst.compile(str(_TEMPLATE), sys_inputs={"report": report.translate(codes)})


def _without_glyph(characters: set[str]) -> list[str]:
    """Those that no font on this machine has. Typst would silently draw a box, so their code is printed instead."""
    unusual = sorted(character for character in characters if character > "~")
    if not unusual:
        return []
    pages = typst.compile(_ONE_PER_PAGE, format="svg", sys_inputs={"characters": json.dumps([_IN_NO_FONT, *unusual])})
    box, *drawn = pages
    return [character for character, page in zip(unusual, drawn, strict=True) if page == box]
