"""Whether the writer of some texts also wrote another."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from stylotree.base.phrases import listed
from stylotree.base.progress import Progress
from stylotree.evidence.document import Document, sha256
from stylotree.likelihood.weights import model_digest
from stylotree.questions.evidence import Evidence, digest_of
from stylotree.questions.request import Basis, Request
from stylotree.questions.verification.preparation import Cleaned, Pair, other_candidates
from stylotree.questions.verification.result import PairResult
from stylotree.questions.verification.weighing import weigh


@dataclass(frozen=True)
class PairRequest(Request[PairResult]):
    question = "verification"
    result_type = PairResult

    name: str
    known: tuple[int, ...]
    questioned: tuple[int, ...]
    """One document, or one sender's messages."""

    @classmethod
    def of(cls, name: str, known: Sequence[Document], questioned: Sequence[Document]) -> Self:
        return cls(name, tuple(document.id for document in known), tuple(document.id for document in questioned))

    @property
    def key(self) -> str:
        return f"verification {sha256(json.dumps([self.name, self.known, *self.questioned]))}"

    def title(self, evidence: Evidence) -> str:
        names = [evidence.by_id[number].name if number in evidence.by_id else "an erased text" for number in self.known]
        return f"The verification of {self.name} against {listed(names, 2)}"

    def basis(self, evidence: Evidence) -> Basis:
        settings, own = evidence.settings, map(evidence.by_id.get, [*self.known, *self.questioned])
        rivals = other_candidates(evidence, list(filter(None, map(evidence.by_id.get, self.known))))
        return {
            "the pair's texts": digest_of(list(filter(None, own))),
            "the reference texts": evidence.digests["reference"],
            "the other candidates' writing": digest_of(rivals) if rivals else "",
            "the parser or the language": f"{settings.parser.parser} {settings.parser.model} {settings.named_language}",
            **settings.engine_basis,
            "the model": model_digest(settings.verifier),
        }

    def obstacle(self, evidence: Evidence) -> str | None:
        own = [evidence.by_id.get(number) for number in [*self.known, *self.questioned]]
        if None in own:
            return "One of its texts was erased."
        aside = [document.name for document in own if document and not document.in_use]
        return f"{listed(aside, 3)} {'is' if len(aside) == 1 else 'are'} set aside." if aside else None

    def pair(self, evidence: Evidence) -> Pair:
        known, questioned = (
            [Cleaned(evidence.by_id[number], evidence.content(evidence.by_id[number])) for number in side]
            for side in (self.known, self.questioned)
        )
        return Pair(self.name, known, questioned)

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[PairResult]:
        return weigh([request.pair(evidence) for request in requests], evidence, evidence.settings.verifier, progress)
