"""Parses, encodings and fitted models, kept in a case so that nothing is computed twice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, Generic

import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress
from stylotree.base.workers import in_threads
from stylotree.case.codec import Value, checksum, decode, encode
from stylotree.case.store import Case, natural_key
from stylotree.evidence.checks.pair_screening import forget_screened
from stylotree.evidence.document import sha256
from stylotree.features.layers import key_of
from stylotree.parsing.parsers import Parser
from stylotree.parsing.tree import Trees
from stylotree.style.encoder import Encoder
from stylotree.style.pretrained import pretrained_folder

# Saved as they come, so that a cancelled run resumes; in groups, since each save waits for the disk.
_CHARACTERS_PER_SAVE = 100_000
_SHARDS_AT_ONCE = 64
# Large values that every click on a page asks for. Each name holds its latest value alone, which bounds the memory.
_in_memory: dict[str, tuple[object, Any]] = {}


def forget() -> None:
    """What is in memory may hold the words of a text that has been erased."""
    _in_memory.clear()
    key_of.cache_clear()
    natural_key.cache_clear()
    forget_screened()


class CaseCache:
    def __init__(self, case: Case) -> None:
        self._case = case

    def parse(self, texts: Mapping[str, Callable[[], str]], parser: Parser, progress: Progress) -> None:
        """`texts` maps the hash of each canonical text to a way of getting that text."""
        parsed = self.parsed(parser.version)
        missing = {text_hash: text() for text_hash, text in texts.items() if text_hash not in parsed}
        parses = zip(missing, parser.parse(list(missing.values()), progress), strict=True)
        per_save = 1 + _CHARACTERS_PER_SAVE * len(missing) // max(1, sum(map(len, missing.values())))
        while group := [(text_hash, parser.version, encode(trees)) for text_hash, trees in islice(parses, per_save)]:
            with self._case.transaction() as transaction:
                rows = [(*row, checksum(*row[:2], data=row[2])) for row in group]
                transaction.executemany("REPLACE INTO parses VALUES (?, ?, ?, ?)", rows)

    def parse_texts(self, texts: Sequence[str], parser: Parser, progress: Progress) -> Iterator[Trees]:
        """For canonical texts that are not the case's evidence: it serves only as a store."""
        self.parse({sha256(text): partial(str, text) for text in texts}, parser, progress)
        return (self.trees(sha256(text), parser.version) for text in texts)

    def parsed(self, parser: str) -> set[str]:
        return {
            row[0] for row in self._case.connection.execute("SELECT text_hash FROM parses WHERE parser = ?", (parser,))
        }

    def trees(self, text_hash: str, parser: str) -> Trees:
        query = "SELECT trees FROM parses WHERE text_hash = ? AND parser = ?"
        row = self._case.connection.execute(query, (text_hash, parser)).fetchone()
        if row is None:
            raise StylotreeError("The evidence has changed since this result was computed. Run the analysis again.")
        return decode(row[0], Trees)

    def encoder(self, name: str, progress: Progress) -> Encoder:
        """One that encodes no text of the case twice."""
        return Encoder(pretrained_folder(name, progress), Keyed(self._case, "encoding", np.ndarray))

    def get(self, name: str, basis: str, kind: type[Value]) -> Value | None:
        if self._case.basis_of(name) != basis:
            return None
        return self.remembered(name, basis, lambda: self._case.result(name, kind))

    def put(self, name: str, basis: str, value: object) -> None:
        self._case.save_result(name, basis, value, holds_text=True)
        _in_memory.pop(name, None)

    def kept(self, name: str, basis: str, kind: type[Value], compute: Callable[[], Value]) -> Value:
        value = self.get(name, basis, kind)
        if value is None:
            self.put(name, basis, value := compute())
            self.remembered(name, basis, lambda: value)
        return value

    def remembered(self, name: str, basis: str, compute: Callable[[], Value]) -> Value:
        """In this process alone. Nothing outlives a case that has no file."""
        if self._case.path is None:
            return compute()
        key, held = (self._case.path, basis), _in_memory.get(name)
        if held is None or held[0] != key:
            _in_memory.pop(name, None)
            _in_memory[name] = held = key, compute()
        value: Value = held[1]
        return value

    def shards(self, name: str, kind: type[Value]) -> "StoredShards[Value]":
        return StoredShards(self._case, name, kind)


class StoredShards(Generic[Value]):
    def __init__(self, case: Case, name: str, kind: type[Value]) -> None:
        self._case, self._name, self._kind = case, name, kind

    def stale(self, bases: Mapping[int, str]) -> set[int]:
        return {number for number, basis in bases.items() if self._case.basis_of(f"{self._name} {number}") != basis}

    def update(self, values: Mapping[int, Value], bases: Mapping[int, str]) -> None:
        with self._case.transaction():
            for number, value in values.items():
                self._case.save_result(f"{self._name} {number}", bases[number], value, holds_text=True)

    def values(self, bases: Mapping[int, str]) -> Iterator[Value]:
        """Of those shards, which must not be stale. A few are read at a time, since all may take a gigabyte."""
        query = "SELECT value FROM results WHERE name = ? AND basis = ?"
        keys = ((f"{self._name} {number}", basis) for number, basis in bases.items())
        while rows := [self._case.connection.execute(query, key).fetchone() for key in islice(keys, _SHARDS_AT_ONCE)]:
            if None in rows:
                raise StylotreeError("The evidence has changed meanwhile. Run the analysis again.")
            yield from in_threads(lambda row: decode(row[0], self._kind), rows)


class Keyed(Generic[Value]):
    """Many values of one kind, each under a digest of what it was computed from."""

    def __init__(self, case: Case, name: str, kind: type[Value]) -> None:
        self._case, self._name, self._kind = case, name, kind

    def get(self, key: str) -> Value | None:
        return self._case.result(f"{self._name} {key}", self._kind)

    def update(self, values: Mapping[str, Value]) -> None:
        with self._case.transaction():
            for key, value in values.items():
                self._case.save_result(f"{self._name} {key}", "", value, holds_text=True)
