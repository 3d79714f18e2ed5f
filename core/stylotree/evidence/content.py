"""A document's text, and the parts of it that are not its author's style."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from stylotree.evidence.canonical import FILLER, fold

Reason = Literal[
    "mail headers",
    "quoted reply",
    "signature",
    "disclaimer",
    "automatic notice",
    "mailing list footer",
    "link or picture mark",
    "Project Gutenberg's text",
    "running head or page number",
    "running head, page number or watermark",
    "line marker",
    "transcriber's mark",
    "figures or program output",
    "block quotation",
    "block quotation or code",
    "long quotation",
    "repeated passage",
    "dialogue",
    "template line",
    "boilerplate",
    "shared with a known text",
    "excluded by hand",
]
BY_COMPARISON: tuple[Reason, ...] = ("template line", "boilerplate", "shared with a known text")
"""Those that depend on the other texts of the case."""
AMONG_WORDS: tuple[Reason, ...] = ("link or picture mark", "transcriber's mark")


@dataclass(frozen=True)
class Exclusion:
    start: int
    end: int
    reason: Reason
    put_back: bool = False


@dataclass(frozen=True)
class Content:
    text: str
    """As extracted. It changes only if the file is read again in another encoding."""
    exclusions: tuple[Exclusion, ...] = ()

    @cached_property
    def kept(self) -> str:
        """The text with its exclusions blanked. Every position stays where it was."""
        pieces, position = [], 0
        for start, end, reason in self.gaps():
            # Such a mark stands between a word and its comma, and must not part them.
            is_glued = reason in AMONG_WORDS and not self.text[end : end + 1].isalnum()
            pieces += [self.text[position:start], ("" if is_glued else "\n").ljust(end - start, FILLER)]
            position = end
        return "".join([*pieces, self.text[position:]])

    def gaps(self) -> Iterator[tuple[int, int, Reason]]:
        """What is left out, in order and with no overlap."""
        position = 0
        for exclusion in sorted(self.left_out, key=lambda exclusion: exclusion.start):
            if (start := max(position, exclusion.start)) < exclusion.end:
                yield start, exclusion.end, exclusion.reason
                position = exclusion.end

    @cached_property
    def canonical(self) -> str:
        """What the analysis sees."""
        return fold(self.kept)

    @property
    def left_out(self) -> list[Exclusion]:
        return [exclusion for exclusion in self.exclusions if not exclusion.put_back]

    def adding(self, exclusions: Iterable[Exclusion]) -> "Content":
        more = tuple(exclusions)
        return replace(self, exclusions=tuple(sorted([*self.exclusions, *more], key=_place))) if more else self

    def adding_new(self, exclusions: Iterable[Exclusion]) -> "Content":
        """Only those that it does not have yet, left out or put back."""
        present = {replace(exclusion, put_back=False) for exclusion in self.exclusions}
        return self.adding(exclusion for exclusion in exclusions if exclusion not in present)

    def dropping(self, *reasons: Reason) -> "Content":
        rest = tuple(exclusion for exclusion in self.exclusions if exclusion.reason not in reasons)
        return self if rest == self.exclusions else replace(self, exclusions=rest)


def _place(exclusion: Exclusion) -> tuple[int, int]:
    return exclusion.start, exclusion.end
