"""The slow steps of a fit, each kept under a digest of all that it rests on, the code included."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from stylotree.base.progress import Progress
from stylotree.case.cache import CaseCache, Keyed
from stylotree.case.codec import Value
from stylotree.case.store import Case
from stylotree.evidence.document import sha256
from stylotree.parsing.parsers import Parser
from stylotree.parsing.tree import Trees
from stylotree.style.encoder import Encoder

_PACKAGE = Path(__file__).parents[1]
_READING = ("features", "style/reading.py", "style/encoder.py", "style/similarity.py")
_EMBEDDING = (*_READING, "style/embedding.py", "training/embedding_fit.py", "training/library.py", "training/pools.py")
_INPUTS = ("likelihood/context.py", "likelihood/engine.py", "likelihood/method.py", "likelihood/panel.py")
_CODE = {
    "pool": ("evidence/cleaning", "evidence/canonical.py", "evidence/checks/overlap.py", "training/pool_files.py"),
    "classifier": (*_READING, "style/classifier", "training/library.py"),
    "embedding": _EMBEDDING,
    "trials": (*_EMBEDDING, "style", *_INPUTS, "training/accidents.py", "training/trials.py"),
}
"""For each step that is kept, the source that its result depends on. Parses and encodings name their own models."""


@dataclass(frozen=True)
class Store:
    case: Case

    def parse(self, texts: Sequence[str], parser: Parser, progress: Progress) -> Iterator[Trees]:
        return CaseCache(self.case).parse_texts(texts, parser, progress)

    def encoder(self, name: str, progress: Progress) -> Encoder:
        return CaseCache(self.case).encoder(name, progress)

    def shelf(self, step: str, kind: type[Value]) -> Keyed[Value]:
        return Keyed(self.case, f"{step} {code_digest(_CODE[step])}", kind)

    def kept(self, step: str, basis: Sequence[object], kind: type[Value], compute: Callable[[], Value]) -> Value:
        shelf, key = self.shelf(step, kind), sha256(str([sha256(p) if isinstance(p, bytes) else p for p in basis]))
        if (value := shelf.get(key)) is None:
            shelf.update({key: (value := compute())})
        return value


@contextmanager
def open_store(path: Path | None) -> Iterator[Store]:
    with Case.open_or_create(path, "Training cache") as case:
        yield Store(case)


@cache
def code_digest(parts: tuple[str, ...]) -> str:
    paths = (_PACKAGE / part for part in parts)
    files = sorted(file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path]))
    # Its syntax alone, so that comments and layout can change.
    return sha256("".join(ast.dump(ast.parse(file.read_bytes())) for file in files))[:16]
