"""Whether the hand changes along each disputed text. It needs no candidates, and uses known writing if there is any."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import counted
from stylotree.base.progress import Progress
from stylotree.base.workers import dismiss_workers
from stylotree.evidence.document import Document, Finding
from stylotree.evidence.people import name_and_address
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
            **evidence.settings.kinds_basis,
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
    """Each document alone, and each sender's part in a conversation, however many files an export has cut it into."""
    texts: dict[object, list[Document]] = {}
    for d in evidence.documents("disputed"):
        key: object = d.id
        if d.sender and (d.container or d.format in ("eml", "msg")):
            # An account is one wherever it writes. A bare name is one in files that differ only in a number or date.
            folder, _, file = origin_of(d).rpartition("/")
            key = d.sender if name_and_address(d.sender)[1] else (d.sender, folder, re.sub(r"[\d\W_]", "", file))
        texts.setdefault((d.batch,) if d.batch else key, []).append(d)
    return [Text(tuple(own)) for own in texts.values()]


def _named(hands: Hands, text: Text) -> Hands:
    first, *others = text.documents
    if first.batch or not (first.sender and (first.container or others)):
        return replace(hands, file=text.name)
    file, *more = dict.fromkeys(map(origin_of, text.documents))
    name = f"{file} and {counted(len(more), 'more file')}" if more else file
    return replace(hands, file=name, sender=first.sender)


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
