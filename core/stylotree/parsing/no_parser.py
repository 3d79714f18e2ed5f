"""Words and sentences without trees, for a language with no model at hand."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from joblib import effective_n_jobs

from stylotree.base.progress import Progress, silent
from stylotree.evidence.language import ENGLISH
from stylotree.parsing.chunks import Row, parse_in_chunks
from stylotree.parsing.tree import Trees

if TYPE_CHECKING:
    from spacy.language import Language

_ANY_LANGUAGE = "xx"
# Japanese has no spaces to split at, so it falls back on Chinese's split by characters.
_FALLBACKS = {"ja": "zh"}
# Below this, starting workers takes longer than splitting the words.
VERSION_OPENS = "No parser"
_PARALLEL_CHARACTERS = 5_000_000


class NoParser:
    def __init__(self, language: str = ENGLISH) -> None:
        self._language = {"no": "nb"}.get(language, language.partition("-")[0])
        tokenizer = _pipeline(self._language).lang
        self.version = f"{VERSION_OPENS} (spaCy {version('spacy')}, {self._language}, {tokenizer} tokenizer)"

    def parse(self, texts: Sequence[str], progress: Progress = silent) -> Iterator[Trees]:
        workers = effective_n_jobs(-1) if sum(map(len, texts)) > _PARALLEL_CHARACTERS else 1
        return parse_in_chunks(texts, partial(_split_chunks, self._language), workers, progress)


@cache
def _pipeline(language: str) -> "Language":
    import spacy

    try:
        nlp = spacy.blank(language)
    except ImportError:  # spaCy lacks the language, or its tokenizer needs another package
        nlp = spacy.blank(_FALLBACKS.get(language, _ANY_LANGUAGE))
    nlp.add_pipe("sentencizer")
    return nlp


@cache
def _stop_words(language: str) -> Collection[str]:
    """The language's own, even where its tokenizer is not at hand."""
    from spacy.util import get_lang_class

    try:
        return get_lang_class(language).Defaults.stop_words
    except ImportError:
        return ()


def _split_chunks(language: str, chunks: list[str]) -> list[list[Row]]:
    pos = cache(partial(_part_of_speech, _stop_words(language)))
    return [
        [(t.idx, t.idx + len(t), pos(t.text), "", "", t.i, bool(t.is_sent_start)) for t in doc]
        for doc in map(_pipeline(language), chunks)
    ]


def _part_of_speech(stop_words: Collection[str], token: str) -> str:
    """Only as much as masking needs: it hides "X" and "NUM", and shows the rest."""
    if any(map(str.isalpha, token)):
        return "PART" if token.lower() in stop_words else "X"
    return "NUM" if any(map(str.isalnum, token)) else "PUNCT"
