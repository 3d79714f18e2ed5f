"""Parsing with spaCy, on all cores and in bounded memory."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from stylotree.parsing.download import model_folder, model_version
from stylotree.parsing.tree import Token, Trees
from stylotree.progress import Progress, silent

if TYPE_CHECKING:
    from spacy.language import Language

UNUSED_COMPONENTS = ("ner", "lemmatizer", "senter")
# spaCy's memory grows with the text in hand, so it sees a few pages at a time.
_CHUNK_CHARACTERS = 8_000
_TASK_CHARACTERS = 150_000
_SENTENCE_END = re.compile(r"[a-z]{4}[.!?]\"? (?=\"?[A-Z])")

_Row = tuple[int, int, str, str, str, int, bool]


class SpacyParser:
    def __init__(self, progress: Progress = silent) -> None:
        self.folder = model_folder(progress=progress)
        self.version = f"spaCy {version('spacy')}, {model_version(self.folder)}"

    def parse(self, texts: Sequence[str], progress: Progress = silent) -> Iterator[Trees]:
        """The trees of each canonical text, in order, each as soon as it is ready."""
        tasks = list(_tasks(texts))
        workers = max(1, min(cpu_count(), len(tasks)))
        done = Parallel(n_jobs=workers, return_as="generator")(
            delayed(_parse_chunks)(self.folder, [chunk for _, chunk in task]) for task in tasks
        )

        def numbered_chunks() -> Iterator[tuple[int, list[_Row]]]:
            for count, (chunks, task) in enumerate(zip(done, tasks, strict=True), 1):
                progress("Parsing sentences", count / len(tasks))
                yield from zip((number for number, _ in task), chunks, strict=True)

        if tasks:
            progress("Parsing sentences", 0)
        for number, chunks in groupby(numbered_chunks(), key=lambda item: item[0]):
            yield Trees.from_tokens(texts[number], _join(texts[number], (rows for _, rows in chunks)))


def chunk_spans(text: str) -> Iterator[tuple[int, int]]:
    """Cuts at the last clear sentence end that fits, else at a space, else anywhere."""
    start = 0
    while len(text) - start > _CHUNK_CHARACTERS:
        earliest, latest = start + _CHUNK_CHARACTERS // 2, start + _CHUNK_CHARACTERS
        ends = [match.end() for match in _SENTENCE_END.finditer(text, earliest, latest)]
        end = ends[-1] if ends else text.rfind(" ", earliest, latest) + 1 or latest
        yield start, end
        start = end + text.startswith(" ", end)
    yield start, len(text)


def _tasks(texts: Sequence[str]) -> Iterator[list[tuple[int, str]]]:
    task: list[tuple[int, str]] = []
    size = 0
    for number, text in enumerate(texts):
        for start, end in chunk_spans(text):
            task.append((number, text[start:end]))
            size += end - start
            if size >= _TASK_CHARACTERS:
                yield task
                task, size = [], 0
    if task:
        yield task


def _join(text: str, chunks: Iterator[list[_Row]]) -> Iterator[Token]:
    tokens_before = 0
    for (offset, _), rows in zip(chunk_spans(text), chunks, strict=True):
        for start, end, pos, tag, relation, head, opens in rows:
            yield Token(start + offset, end + offset, pos, tag, relation, head + tokens_before, opens)
        tokens_before += len(rows)


@cache
def _pipeline(folder: Path) -> "Language":
    import spacy
    from thinc.api import use_ops

    # NumPy's matrix product runs the parser about 1.6 times as fast as the one that spaCy bundles.
    with use_ops("numpy", use_blis=False):
        return spacy.load(folder, exclude=UNUSED_COMPONENTS)


def _parse_chunks(folder: Path, chunks: list[str]) -> list[list[_Row]]:
    nlp = _pipeline(folder)
    # One thread and no batching: rounding, and so a close call, never depends on the other texts.
    with threadpool_limits(1):
        return [
            [(t.idx, t.idx + len(t), t.pos_, t.tag_, t.dep_, t.head.i, bool(t.is_sent_start)) for t in doc]
            for doc in map(nlp, chunks)
        ]
