"""What the results of one question put into a report."""

from dataclasses import dataclass, field

from stylotree.report.blocks import Block


@dataclass(frozen=True)
class Section:
    summary: list[Block]
    """For page one."""
    body: list[Block]
    listing: list[Block] = field(default_factory=list)
    """A table of many results, which follows page one."""
    limits: list[str] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    software: dict[str, str] = field(default_factory=dict)
    has_ratios: bool = False
    has_encoder: bool = False
