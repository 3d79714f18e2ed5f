"""Whether the hand changes along each disputed text. It needs no candidates, and uses known writing if there is any."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress
from stylotree.base.workers import dismiss_workers
from stylotree.evidence.document import Document, Finding
from stylotree.evidence.sources import origin_of
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.parsing.tree import Trees
from stylotree.questions.changes.detector import Detector, Timeline, method_for
from stylotree.questions.changes.result import Changes, Hands
from stylotree.questions.changes.search import panel_of
from stylotree.questions.evidence import Evidence
from stylotree.questions.request import Basis, Request
from stylotree.questions.texts import Text


@dataclass(frozen=True)
class ChangesRequest(Request[Changes]):
    """A case has one, for all its disputed texts."""

    question = "change-of-hand"
    result_type = Changes

    @property
    def key(self) -> str:
        return self.question

    def title(self, evidence: Evidence) -> str:
        return "The search for changes of hand"

    def basis(self, evidence: Evidence) -> Basis:
        return {f"the {role} texts": evidence.digests[role] for role in ("known", "disputed")} | {
            "the parser or the language": str(evidence.settings.parser),
            "the kinds of writing": str(evidence.settings.kinds),
            "the model": model_digest(shipped_engine()),
        }

    def obstacle(self, evidence: Evidence) -> str | None:
        if evidence.documents("disputed") or evidence.kept_out("disputed"):
            return None
        return "The case has no disputed text. Add the chat or the document as one."

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[Changes]:
        engine, parser = load_engine(shipped_engine()), evidence.settings.parser.load(progress)
        method, known = method_for(engine, evidence), evidence.documents("known")
        evidence.parse([*known, *evidence.documents("disputed")], parser, progress)
        dismiss_workers()
        writing = [(text.author, evidence.trees(text, parser.version)) for text in evidence.pooled(known)]
        detector, texts, results = Detector(engine, method, panel_of(engine, method, writing)), _apart(evidence), []
        for number, text in enumerate(texts):
            progress("Looking for changes of hand", number / len(texts))
            timeline = Timeline.of(evidence, text, parser.version)
            [(hands, parts)] = detector.examine([timeline])
            results.append(_named(_with_closest(detector, hands, parts or [timeline.trees]), text))
        # A sender with very few words has a result above, and a message that is kept out leaves the others theirs.
        named = {text.name for text in evidence.disputed} | {origin_of(d) for text in texts for d in text.documents}
        refused = [
            Hands(one.file, "refused", one.message)
            for one in evidence.kept_out("disputed")
            if named.isdisjoint([one.file, one.file.rpartition("/")[0]]) and "could not be judged" not in one.message
        ]
        lone = "One known writer says nothing in this language without a second to compare, and was not used."
        unused = [Finding("known", "known-unused", lone)] * bool(known and not detector.panel)
        findings = list(dict.fromkeys([*evidence.kept_out(), *evidence.remarks(), *unused]))
        yield Changes([*results, *refused], findings, parser.version, method.language)


def _apart(evidence: Evidence) -> list[Text]:
    """Each file alone, and in a chat or a mailbox each sender, unless the analyst has taken texts together."""
    texts: dict[object, list[Document]] = {}
    for d in evidence.documents("disputed"):
        texts.setdefault(d.batch or ((d.container, d.sender) if d.container and d.sender else d.id), []).append(d)
    return [Text(tuple(own)) for own in texts.values()]


def _named(hands: Hands, text: Text) -> Hands:
    first = text.documents[0]
    if first.container and first.sender and not first.batch:
        return replace(hands, file=origin_of(first), sender=first.sender)
    return replace(hands, file=text.name)


def _with_closest(detector: Detector, hands: Hands, parts: Sequence[Trees]) -> Hands:
    engine, panel = detector.engine, detector.panel
    if not (panel and hands.parts):
        return hands
    ratios = panel.ratios(engine, parts)
    closest = [
        replace(part, closest=panel.names[score.argmax()], log10_lr=round(float(log10_lr[score.argmax()]), 4))
        for part, score, log10_lr in zip(hands.parts, ratios.score, ratios.log10_lr, strict=True)
    ]
    return replace(hands, parts=closest)
