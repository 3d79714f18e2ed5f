"""Blocks to a typeset PDF."""

import json
from collections.abc import Sequence
from pathlib import Path

import typst

from stylotree.phrases import shortened
from stylotree.report.blocks import Block

_TEMPLATE = Path(__file__).with_name("template.typ")


def typeset(title: str, blocks: Sequence[Block]) -> bytes:
    report = {"title": title, "footer": shortened(title, 80), "blocks": blocks}
    return typst.compile(str(_TEMPLATE), sys_inputs={"report": json.dumps(report)})
