"""All that a question may see of a case: a snapshot of its documents and settings, and a cache."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol, TypeVar

from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document, Finding, Role, sha256
from stylotree.parsing.parsers import Parser, ParserChoice
from stylotree.parsing.tree import Trees
from stylotree.published.recipe import Recipe
from stylotree.questions.texts import Text, disputed_texts, pooled_texts
from stylotree.style.encoder import Encoder

Value = TypeVar("Value")


class Cache(Protocol):
    """Saves work, and changes no result. `basis` is a digest of all that a value is computed from."""

    def parse(self, texts: Mapping[str, Callable[[], str]], parser: Parser, progress: Progress) -> None: ...

    def trees(self, text_hash: str, parser: str) -> Trees: ...

    def trees_by(self, text_hash: str, library: str) -> Trees | None: ...

    def encoder(self, name: str, progress: Progress) -> Encoder: ...

    def get(self, name: str, basis: str, kind: type[Value]) -> Value | None: ...

    def put(self, name: str, basis: str, value: object) -> None: ...

    def kept(self, name: str, basis: str, kind: type[Value], compute: Callable[[], Value]) -> Value: ...

    def remembered(self, name: str, basis: str, compute: Callable[[], Value]) -> Value: ...


@dataclass(frozen=True)
class Settings:
    preset: str
    recipe: Recipe | None
    """The published or adopted classifier that ranks, if one does."""
    parser: ParserChoice
    named_language: str | None
    """None where the parser's language was detected."""
    population: str | None
    """None where the engine is left to choose."""
    own_verifier: Path | None

    @property
    def verifier(self) -> Path:
        return self.own_verifier or shipped_engine()


@dataclass(frozen=True, eq=False)
class Evidence:
    all_documents: list[Document]
    content: Callable[[Document], Content]
    findings: Mapping[int | None, list[Finding]]
    """By document; under None, about the whole case. Of a document that is kept out, the first says why."""
    refusals: list[tuple[Role, Finding]]
    """About the files that could not be taken in."""
    settings: Settings
    cache: Cache

    def documents(self, role: Role) -> list[Document]:
        """Those that the analysis uses."""
        return [d for d in self.all_documents if d.role == role and d.in_use and d.admitted]

    @cached_property
    def by_id(self) -> dict[int, Document]:
        return {document.id: document for document in self.all_documents}

    @cached_property
    def candidates(self) -> list[str]:
        return list(dict.fromkeys(str(document.author) for document in self.documents("known")))

    @cached_property
    def disputed(self) -> list[Text]:
        return disputed_texts(self.documents("disputed"))

    @cached_property
    def digests(self) -> dict[Role, str]:
        roles: tuple[Role, ...] = ("known", "disputed", "reference")
        return {role: digest_of([d for d in self.all_documents if d.role == role]) for role in roles}

    def canonical(self, document: Document) -> str:
        return self.content(document).canonical

    def pooled(self, documents: Sequence[Document]) -> list[Text]:
        return pooled_texts(documents, self.canonical)

    def parse(self, documents: Sequence[Document], parser: Parser, progress: Progress) -> None:
        self.cache.parse({d.text_hash: partial(self.canonical, d) for d in documents}, parser, progress)

    def trees(self, text: Text, parser: str) -> Trees:
        """Each message was parsed alone, so no sentence runs from one into the next."""
        return Trees.joined([self.cache.trees(document.text_hash, parser) for document in text.documents])

    def kept_out(self, role: Role | None = None) -> list[Finding]:
        """Why each file was refused, on arrival or by a check."""
        refused = [d for d in self.all_documents if d.in_use and not d.admitted and role in (None, d.role)]
        on_arrival = [finding for own, finding in self.refusals if role in (None, own) and finding.kind != "dates"]
        return [*on_arrival, *(finding for d in refused for finding in self.findings.get(d.id, [])[:1])]

    def remarks(self) -> list[Finding]:
        """What the checks found in the evidence that stays in use."""
        used = [d.id for d in self.all_documents if d.in_use and d.admitted and d.role != "compared"]
        dates = [finding for _, finding in self.refusals if finding.kind == "dates"]
        return [*self.findings.get(None, []), *dates, *(one for n in used for one in self.findings.get(n, []))]


def digest_of(documents: Sequence[Document]) -> str:
    """How many are in use, and a hash of all that is said of them."""
    used = [document.row for document in documents if document.in_use]
    return f"{len(used)} {sha256(json.dumps(used))}"
