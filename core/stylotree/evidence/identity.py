"""What is the same piece of evidence, whatever its file is called and however it was exported.

It is the same words from the same writer. Messages also have a time and a number: two "ok"s in one export are two, and
they are the same two in the next export.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from stylotree.evidence.canonical import words
from stylotree.evidence.content import Content, Reason
from stylotree.evidence.document import Document, sha256

_WRAPPING: tuple[Reason, ...] = (
    "mail headers",
    "running head or page number",
    "running head, page number or watermark",
    "repeated passage",
)
# Exports differ in whether they give the seconds.
_TO_THE_MINUTE = len("2024-03-25T10:00")
# Anyone may send a shorter message again, to someone else.
_TELLING_WORDS = 5
_TELLING_SERIES = 3


@dataclass(frozen=True, eq=False)
class Piece:
    document: Document
    wording: str
    """A digest of its text without its container's marks, and before any decision of the analyst's."""
    words: int
    time: str | None

    @classmethod
    def of(cls, document: Document, content: Content, is_dated_by_hand: bool = False) -> Self:
        marks = tuple(replace(found, put_back=False) for found in content.exclusions if found.reason in _WRAPPING)
        text = (content if marks == content.exclusions else Content(content.text, marks)).canonical
        time = None if is_dated_by_hand or not document.date else document.date[:_TO_THE_MINUTE]
        return cls(document, sha256(text), len(words(text)), time)


class Originals:
    """The pieces that count. A writer is any value that tells whose a piece is."""

    def __init__(self) -> None:
        self._pieces: defaultdict[tuple[Hashable, str], dict[str | None, list[Piece]]] = defaultdict(dict)

    def add(self, piece: Piece, writers: Iterable[Hashable]) -> None:
        for writer in writers:
            self._pieces[writer, piece.wording].setdefault(piece.time, []).append(piece)

    def of(
        self, pieces: Sequence[Piece], writers_of: Callable[[Piece], Sequence[Hashable]], taken: Iterable[Piece] = ()
    ) -> dict[Piece, Piece]:
        """For the pieces of one file, each copy's original. No original stands for two, nor for one that is `taken`."""
        used, found = set(taken), dict[Piece, Piece]()
        alike = {
            piece: [times for w in writers_of(piece) if (times := self._pieces.get((w, piece.wording)))]
            for piece in pieces
        }

        def pair_up(times_for: Callable[[Piece, dict[str | None, list[Piece]]], Iterable[str | None]]) -> None:
            waiting: dict[Hashable, Iterator[Piece]] = {}
            for piece in (piece for piece in pieces if alike[piece] and piece not in found):
                own = [(times, times_for(piece, times)) for times in alike[piece]]
                key = (id(alike[piece][0]), piece.time)
                others = waiting.setdefault(key, (o for times, fit in own for t in fit for o in times.get(t, ())))
                if original := next((other for other in others if other not in used), None):
                    found[piece] = original
                    used.add(original)

        pair_up(lambda piece, _: [piece.time] if piece.time else [])
        known = [piece for piece in pieces if alike[piece]]
        telling = {piece.wording for piece in known if piece.words >= _TELLING_WORDS}
        if not used and len(telling) >= _TELLING_SERIES:  # exported in another time zone, say
            pair_up(lambda _, times: times)
        elif used or telling or 2 * len(known) > len(pieces):
            pair_up(lambda piece, times: [None] if piece.time else times)
        return found


def repeats_within(pieces: Sequence[Piece]) -> dict[Piece, Piece]:
    """Of a chat or a table that holds a series of its messages again, each later one's first."""
    said = [(piece.document.sender, piece.document.author, piece.wording, piece.time) for piece in pieces]
    first: dict[Hashable, int] = {}
    found: dict[Piece, Piece] = {}
    for start in range(len(pieces) - _TELLING_SERIES + 1):
        series, own = tuple(said[start : start + _TELLING_SERIES]), pieces[start : start + _TELLING_SERIES]
        earlier = first.setdefault(series, start)
        is_telling = len({piece.time for piece in own}) > 1 or any(piece.words >= _TELLING_WORDS for piece in own)
        if earlier < start and len(set(series)) > 1 and is_telling:
            for copy, original in zip(own, pieces[earlier : earlier + _TELLING_SERIES], strict=True):
                found[copy] = found.get(original, original)
    return found
