"""All that a question may see of a case: a snapshot of its documents and settings, and a cache."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol, TypeVar

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import counted
from stylotree.base.progress import Progress
from stylotree.evidence.checks.near_copies import DUPLICATE
from stylotree.evidence.content import BY_COMPARISON, Content
from stylotree.evidence.document import REMARKS_ON_FILES, Document, Finding, Role, sha256
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import ENGLISH, language_name
from stylotree.features.presets import MASKED
from stylotree.likelihood.card import read_card
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import ENCODED_UP_TO_WORDS, Method, StatedKinds
from stylotree.parsing.parsers import NO_PARSER, Parser, ParserChoice
from stylotree.parsing.tree import Trees
from stylotree.published.experiments.grid import Setting
from stylotree.published.recipe import Recipe
from stylotree.questions.texts import Text, disputed_texts, pooled_texts
from stylotree.style.encoder import Encoder

Value = TypeVar("Value")
LEADS = 20


class Shards(Protocol[Value]):
    """A large value in numbered parts, each with a basis of its own."""

    def stale(self, bases: Mapping[int, str]) -> set[int]: ...

    def update(self, values: Mapping[int, Value], bases: Mapping[int, str]) -> None: ...

    def values(self, bases: Mapping[int, str]) -> Iterator[Value]: ...


class Cache(Protocol):
    """Saves work, and changes no result. `basis` is a digest of all that a value is computed from."""

    def parse(self, texts: Mapping[str, Callable[[], str]], parser: Parser, progress: Progress) -> None: ...

    def trees(self, text_hash: str, parser: str) -> Trees: ...

    def encoder(self, name: str, progress: Progress) -> Encoder: ...

    def get(self, name: str, basis: str, kind: type[Value]) -> Value | None: ...

    def put(self, name: str, basis: str, value: object) -> None: ...

    def kept(self, name: str, basis: str, kind: type[Value], compute: Callable[[], Value]) -> Value: ...

    def remembered(self, name: str, basis: str, compute: Callable[[], Value]) -> Value: ...

    def shards(self, name: str, kind: type[Value]) -> Shards[Value]: ...


@dataclass(frozen=True)
class Settings:
    preset: str
    recipe: Recipe | None
    """The published or adopted classifier that ranks, if one does."""
    parser: ParserChoice
    named_language: str | None
    """None where the parser's language was detected."""
    kinds: StatedKinds
    encoder: bool | None
    """None where the amount of known writing decides."""
    own_verifier: Path | None
    tried: tuple[Setting, ...] = ()
    """Where the recipe was adopted, all the settings of the case's experiments, withdrawn or not."""
    leads: int = LEADS
    """How many a search lists."""
    searched: int = 0
    """The size of the collection, where the candidates came from a search of one."""

    @property
    def verifier(self) -> Path:
        return self.own_verifier or shipped_engine()

    def wants_encoder(self, candidates: int, known_words: int) -> bool:
        """`known_words` counts the reference too. A lone candidate has little else to go by.

        To do without a parser is to ask for no model at all.
        """
        by_default = self.parser.parser != NO_PARSER and (candidates == 1 or known_words <= ENCODED_UP_TO_WORDS)
        return by_default if self.encoder is None else self.encoder

    def method(
        self, engine: Engine, preset: str, candidates: int = 1, known_words: int = 0, choice: ParserChoice | None = None
    ) -> Method:
        """`choice` is a pair's own parser. An encoder that was asked for is never dropped in silence."""
        choice, wanted = choice or self.parser, self.wants_encoder(candidates, known_words)
        method = engine.method(choice.language, choice.parser, preset, self.kinds, wanted)
        if self.encoder and not method.has_encoder:
            cause = "this model was fitted without it"
            if choice.language != ENGLISH:
                cause = f"it reads only English, and these texts are in {language_name(choice.language)}"
            elif preset == MASKED:
                cause = "it reads every word, and the topic-masked method hides some"
            raise StylotreeError(
                f"The encoder cannot be used: {cause}. Leave out --encoder, or set the encoder to its default in the "
                "app's settings."
            )
        return method

    @property
    def kinds_basis(self) -> dict[str, str]:
        """This and the next are empty by default, so a result from before they existed does not call them changed."""
        return {"the kinds of writing": "" if self.kinds == StatedKinds() else str(self.kinds)}

    @property
    def encoder_basis(self) -> dict[str, str]:
        return {"the use of the encoder": "" if self.encoder is None else str(self.encoder)}

    @property
    def engine_basis(self) -> dict[str, str]:
        """The parts of a basis that any question with known writing has."""
        return self.kinds_basis | self.encoder_basis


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
    unread_authors: Mapping[str, str] = field(default_factory=dict)
    """By the name of a submission that could not be taken in."""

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
        return [text for text in disputed_texts(self.documents("disputed")) if text.words >= MIN_WORDS]

    @cached_property
    def digests(self) -> dict[Role, str]:
        roles: tuple[Role, ...] = ("known", "disputed", "reference", "claimed")
        return {role: digest_of([d for d in self.all_documents if d.role == role]) for role in roles}

    def canonical(self, document: Document) -> str:
        return self.content(document).canonical

    def as_written(self, document: Document) -> str:
        """With the wording that it shares with other texts."""
        return self.content(document).dropping(*BY_COMPARISON).canonical

    def encoder(self, model: Path, progress: Progress) -> Encoder:
        name = read_card(model).encoder
        try:
            return self.cache.encoder(name, progress)
        except StylotreeError as error:
            step = "To do without it, add --no-encoder, or set the encoder to “Never” in the app's settings."
            raise StylotreeError(f"{error} {step}") from error

    def pooled(self, documents: Sequence[Document]) -> list[Text]:
        return pooled_texts(documents, self.canonical)

    def parse(self, documents: Sequence[Document], parser: Parser, progress: Progress) -> None:
        self.cache.parse({d.text_hash: partial(self.canonical, d) for d in documents}, parser, progress)

    def trees(self, text: Text, parser: str) -> Trees:
        """Each message was parsed alone, so no sentence runs from one into the next."""
        return Trees.joined([self.cache.trees(document.text_hash, parser) for document in text.documents])

    def is_copy(self, document: Document) -> bool:
        """Whether it is kept out only since its writer's other texts hold its words."""
        return not document.admitted and any(why.kind == DUPLICATE for why in self.findings.get(document.id, [])[:1])

    def kept_out(self, role: Role | None = None) -> list[Finding]:
        """Why each file was refused, on arrival or by a check. One sender's messages share a finding for each cause."""
        found = [one for own, one in self.refusals if role in (None, own) and one.kind not in REMARKS_ON_FILES]
        alike: dict[object, list[Finding]] = {}
        for d in (d for d in self.all_documents if d.in_use and not d.admitted and role in (None, d.role)):
            # A copy in a batch is answered with that batch.
            for why in self.findings.get(d.id, [])[:1] if role != "disputed" or not self.is_copy(d) else ():
                alike.setdefault((d.role, d.sender, why.kind) if d.is_message else d.id, []).append(why)
        for first, *others in alike.values():
            more = f" The same goes for {counted(len(others), 'more message')} from that sender." * bool(others)
            found.append(replace(first, message=first.message + more))
        for text in disputed_texts(self.documents("disputed")) if role in (None, "disputed") else ():
            if text.words < MIN_WORDS:
                cause = f"style cannot be measured in under {MIN_WORDS} words, and there are {text.words} in all."
                found.append(Finding(text.name, "too-short", f"{text.name} could not be judged: {cause}"))
        return found

    def remarks(self) -> list[Finding]:
        """What intake and its checks found in the evidence that stays in use."""
        used = [d.id for d in self.all_documents if d.in_use and d.admitted and d.role != "compared"]
        on_files = [finding for _, finding in self.refusals if finding.kind in REMARKS_ON_FILES]
        return [*self.findings.get(None, []), *on_files, *(one for n in used for one in self.findings.get(n, []))]


def digest_of(documents: Sequence[Document]) -> str:
    """How many are in use, and a hash of all that is said of them."""
    used = [document.row for document in documents if document.in_use]
    return f"{len(used)} {sha256(json.dumps(used))}"
