"""Files to pools of writers."""

import json
import lzma
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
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
from stylotree.parsing.parsers import NO_PARSER, SPACY, Parser, ParserChoice
from stylotree.published.pairs import read_pairs
from stylotree.training.pools import ENCODED_WRITERS, Pool
from stylotree.training.store import Store

# More of one writer, or of one text, would let a few books outweigh the rest of a pool.
_MAX_TEXTS, _MAX_TEXT_WORDS = 12, 2000
# Writers with so many texts come first, since the standard tests take three known texts and a questioned one.
_ENOUGH_TEXTS = 4
_ACROSS = "cross-"


@dataclass(frozen=True)
class PoolFile:
    name: str
    title: str
    terms: str
    fold: int = 0
    language: str = ENGLISH
    first: int | None = None
    """Only so many writers at the top of the file are ever read. The rest stay out of every fit."""
    writers: int | None = 120
    """How many of those are drawn."""
    encoded_writers: int = ENCODED_WRITERS
    assignments: int = 0

    def path_in(self, data: Path) -> Path:
        return data / f"{'' if self.name.startswith(_ACROSS) else 'pool-'}{self.name}.jsonl.xz"


class Written(NamedTuple):
    text: str
    kind: str = ""


def pool_files() -> list[PoolFile]:
    return msgspec.json.decode((shipped_engine().parent / "pools.json").read_bytes(), type=list[PoolFile])


def shipped_pools(data: Path, store: Store, progress: Progress = silent) -> list[Pool]:
    paths = {about: about.path_in(data) for about in pool_files()}
    if missing := [path for path in paths.values() if not path.is_file()]:
        raise StylotreeError(f"{missing[0]} is missing. Name the folder that holds all {len(paths)} pools.")
    return [read_pool(path, about, store, progress) for about, path in paths.items()]


def parser_for(language: str, progress: Progress = silent) -> Parser:
    """Only the embedding of English reads trees."""
    return ParserChoice(SPACY if language == ENGLISH else NO_PARSER, language).load(progress)


def read_pool(path: Path, about: PoolFile, store: Store, progress: Progress = silent) -> Pool:
    def choose() -> list[list[Written]]:
        return list(islice(_usable_writers(path, about), about.writers))

    writers = (
        store.kept("pool", [path.read_bytes(), about], list[list[Written]], choose) if path.is_file() else choose()
    )
    parses = store.parse([one.text for own in writers for one in own], parser_for(about.language, progress), progress)
    trees = [[opening(text, _MAX_TEXT_WORDS) for text in islice(parses, len(own))] for own in writers]
    kinds = [[one.kind for one in own] for own in writers] if about.name.startswith(_ACROSS) else []
    known = about.fold, about.language, kinds, about.encoded_writers, about.assignments
    return Pool(about.name, about.title, trees, *known)


def read_writers(path: Path) -> list[list[str]]:
    """Each one's canonical texts, in order."""
    return [[one.text for one in _cleaned(own)] for own in _as_written(path)]


def _usable_writers(path: Path, about: PoolFile) -> Iterator[list[Written]]:
    """In a seeded order."""
    writers = _as_written(path)[: about.first]
    random.Random(about.name).shuffle(writers)
    for written in sorted(writers, key=lambda own: len(own) < _ENOUGH_TEXTS):
        long_enough = [one for one in _cleaned(written) if len(words(one.text)) >= MIN_WORDS]
        originals = first_copies([one.text for one in long_enough])
        spread = np.linspace(0, len(originals) - 1, min(len(originals), _MAX_TEXTS)).round().astype(int)
        own = [long_enough[originals[number]] for number in spread]
        if len({one.kind for one in own} if about.name.startswith(_ACROSS) else own) > 1:
            yield own


def _cleaned(texts: Sequence[Written]) -> list[Written]:
    return [Written(text, one.kind) for one in texts if (text := cleaned(Content(one.text)).canonical)]


def _as_written(path: Path) -> list[list[Written]]:
    if path.suffix.lower() in (".csv", ".tsv"):
        # Pairs name no authors, so each same-author pair stands for one writer.
        return [[Written(pair.first), Written(pair.second)] for pair in read_pairs(path) if pair.same_author]
    return _writers_in_lines(path) if ".jsonl" in path.suffixes else _writers_in_folders(path)


def _writers_in_folders(path: Path) -> list[list[Written]]:
    authors: dict[str | None, list[Written]] = {}
    for file in submissions(Delivery.of_paths([path]), "known")[0]:
        if file.author is None:
            continue
        try:
            text = examine(file).content.canonical
        except Refusal as refusal:
            raise StylotreeError(refusal.about(file.name).message) from refusal
        authors.setdefault(file.author, []).append(Written(text))
    return list(authors.values())


def _writers_in_lines(path: Path) -> list[list[Written]]:
    authors: dict[str, list[tuple[float, Written]]] = {}
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    row = json.loads(line)
                    written = Written(row["text"] + "", row.get("genre", ""))  # fails unless the text is a string
                    authors.setdefault(str(row["author"]), []).append((float(row.get("order", number)), written))
            except (ValueError, KeyError, TypeError) as error:
                raise StylotreeError(
                    f"{path}, line {number}, is not JSON with an author and a text. Mend it."
                ) from error
    return [[written for _, written in sorted(rows)] for rows in authors.values()]
