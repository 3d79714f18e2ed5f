"""Files to pools of writers, for fitting an engine."""

import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress
from stylotree.case.cache import CaseCache, Keyed
from stylotree.case.store import Case
from stylotree.evidence.authors import submissions
from stylotree.evidence.canonical import words
from stylotree.evidence.checks.overlap import first_copies
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content
from stylotree.evidence.document import Refusal
from stylotree.evidence.intake import MIN_WORDS, examine
from stylotree.evidence.language import ENGLISH
from stylotree.evidence.sources import Delivery
from stylotree.features.passages import opening
from stylotree.likelihood.library import Library
from stylotree.likelihood.pools import Pool
from stylotree.parsing.parsers import NO_PARSER, SPACY, ParserChoice
from stylotree.published.pairs import read_pairs
from stylotree.style.similarity import Similarities

# More of one writer, or of one text, would let a few books outweigh the rest of a pool.
_MAX_TEXTS, _MAX_TEXT_WORDS = 24, 2000


@dataclass(frozen=True)
class PoolFile:
    name: str
    title: str
    terms: str
    language: str = ENGLISH


def open_cache(path: Path | None) -> Case:
    return Case.open_or_create(path, "Training cache")


def library_of(pools: Sequence[Pool], store: Case, encoder: str, progress: Progress) -> Library:
    parser = ParserChoice().load(progress)
    return Library(
        {pool.name: pool for pool in pools},
        lambda texts: CaseCache(store).parse_texts(texts, parser, progress),
        CaseCache(store).encoder(encoder, progress),
        Keyed(store, "simulated case", Similarities),
        progress,
    )


def read_pool(path: Path, about: PoolFile, store: Case, progress: Progress) -> Pool:
    writers = [own for texts in read_writers(path) if len(own := usable_texts(texts)) > 1]
    parser = ParserChoice(SPACY if about.language == ENGLISH else NO_PARSER, about.language).load(progress)
    parses = CaseCache(store).parse_texts([text for own in writers for text in own], parser, progress)
    trees = [[opening(text, _MAX_TEXT_WORDS) for text in islice(parses, len(own))] for own in writers]
    return Pool(about.name, about.title, trees, about.language)


def read_writers(path: Path) -> list[list[str]]:
    """Each one's canonical texts, in order."""
    if path.suffix.lower() in (".csv", ".tsv"):
        # Pairs name no authors, so each same-author pair stands for one writer.
        return [[pair.first, pair.second] for pair in read_pairs(path) if pair.same_author]
    return _writers_in_lines(path) if ".jsonl" in path.suffixes else _writers_in_folders(path)


def usable_texts(texts: Sequence[str]) -> list[str]:
    long_enough = [text for text in texts if len(words(text)) >= MIN_WORDS]
    originals = first_copies(long_enough)
    return [long_enough[number] for number in originals[:: 1 + (len(originals) - 1) // _MAX_TEXTS or 1]]


def _writers_in_folders(path: Path) -> list[list[str]]:
    authors: dict[str | None, list[str]] = {}
    for file in submissions(Delivery.of_paths([path]), "known")[0]:
        if file.author is None:
            continue
        try:
            text = examine(file).content.canonical
        except Refusal as refusal:
            raise StylotreeError(refusal.about(file.name).message) from refusal
        authors.setdefault(file.author, []).append(text)
    return list(authors.values())


def _writers_in_lines(path: Path) -> list[list[str]]:
    authors: dict[str, list[tuple[float, str]]] = {}
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    row = json.loads(line)
                    authors.setdefault(str(row["author"]), []).append(
                        (float(row.get("order", number)), cleaned(Content(row["text"])).canonical)
                    )
            except (ValueError, KeyError, TypeError) as error:
                raise StylotreeError(
                    f"{path}, line {number}, is not JSON with an author and a text. Mend it."
                ) from error
    return [[text for _, text in sorted(rows) if text] for rows in authors.values()]
