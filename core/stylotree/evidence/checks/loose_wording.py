"""Shared wording with no long run in common: a formula with other names and figures, or many short pieces."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from stylotree.base.arrays import Flags, Keys
from stylotree.evidence.canonical import WORD, words
from stylotree.evidence.checks.overlap import (
    MIN_QUOTED_WORDS,
    RunIndex,
    among,
    flags_of,
    ranges_of,
    runs_of,
    stretches_of,
)

_NUMBER = re.compile(
    r"\w*\d.*|(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third|fifth|eighth"
    r"|ninth|twelfth|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)t(?:y|ieth|een)|hundred|thousand)(?:th)?-?)+"
)
_SENTENCE_END = re.compile(r"[.!?]")
_PIECE_WORDS = 5
# Writers repeat their own phrases. Pieces are pasted if they pass twice that rate, and a share for chance, by so much.
_PASTED_WORDS, _CHANCE_SHARE = 24, 0.01


class Frame:
    """A text without its names and figures, which are what changes from one use of a formula to the next."""

    def __init__(self, canonical: str) -> None:
        self._canonical, self.words = canonical, words(canonical)
        is_fixed = {word: not (word[0].isupper() or _NUMBER.fullmatch(word)) for word in set(self.words)}
        self._is_fixed = np.fromiter(map(is_fixed.__getitem__, self.words), bool, len(self.words))
        self.runs = runs_of([word for word in self.words if is_fixed[word]])

    def formulas(self, others: Keys, quoted: Flags) -> Flags:
        """By word. `others` are the sorted runs of other frames. What is all `quoted` word for word is no formula."""
        found, places = np.zeros(len(self.words), dtype=bool), np.flatnonzero(self._is_fixed)
        for first, stop in stretches_of(among(self.runs, others), MIN_QUOTED_WORDS):
            if not quoted[places[first:stop]].all():
                found[self._outermost(places[first], -1) : self._outermost(places[stop - 1], 1) + 1] = True
        return found

    def _outermost(self, place: int, step: int) -> int:
        """The last of the names and figures that follow in that direction, within the sentence."""
        while 0 <= (beyond := place + step) < len(self.words) and not self._is_fixed[beyond]:
            earlier, later = (self._spans[n] for n in sorted([place, beyond]))
            if _SENTENCE_END.search(self._canonical, earlier[1], later[0]):
                break
            place = beyond
        return place

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return [word.span() for word in WORD.finditer(self._canonical)]


class LooseWording:
    def __init__(self, texts: Mapping[str, Sequence[str]]) -> None:
        """Each writer's canonical texts."""
        frames = [list(map(Frame, own)) for own in texts.values()]
        self._frames = np.unique(_joined([frame.runs for own in frames for frame in own]))
        self._pieces = [_joined([runs_of(frame.words, _PIECE_WORDS) for frame in own]) for own in frames]
        index = RunIndex.of(self._pieces)
        self._all_pieces, self._by_piece = index.runs, index.holds.tocsc()
        self._habits: dict[int, tuple[Keys, float]] = {}

    def ranges_in(self, canonical: str, quoted: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """The ranges of another text's words to leave out, beside those that it quotes at length."""
        frame = Frame(canonical)
        is_quoted = flags_of(quoted, len(frame.words))
        found = frame.formulas(self._frames, is_quoted)
        return ranges_of((found | self._pasted(frame.words, is_quoted | found)) & ~is_quoted)

    def _pasted(self, text: list[str], is_gone: Flags) -> Flags:
        pieces, nothing = runs_of(text, _PIECE_WORDS), np.zeros(len(text), dtype=bool)
        columns = np.searchsorted(self._all_pieces, pieces[among(pieces, self._all_pieces)])
        if not len(columns):
            return nothing
        theirs, usual_share = self._habit(int(np.bincount(self._by_piece[:, columns].indices).argmax()))
        shared = _covered(among(pieces, theirs)) & ~is_gone
        return shared if shared.sum() >= _PASTED_WORDS + (2 * usual_share + _CHANCE_SHARE) * len(text) else nothing

    def _habit(self, writer: int) -> tuple[Keys, float]:
        """A writer's pieces, and the share of their words that lies in pieces which they had used before."""
        if writer not in self._habits:
            distinct, first = np.unique(self._pieces[writer], return_index=True)
            is_again = np.ones(len(self._pieces[writer]), dtype=bool)
            is_again[first] = False
            self._habits[writer] = distinct, float(_covered(is_again).mean())
        return self._habits[writer]


def _covered(is_flagged: Flags) -> Flags:
    """The words of the flagged pieces."""
    return np.convolve(is_flagged, np.ones(_PIECE_WORDS)) > 0


def _joined(runs: Sequence[Keys]) -> Keys:
    return np.concatenate([np.empty(0, np.uint64), *runs])
