"""How many people wrote a case's disputed texts, and which of the texts go together."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.base.workers import dismiss_workers
from stylotree.evidence.document import Finding
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.method import PARSED, StatedKinds
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.parsing.parsers import NO_PARSER
from stylotree.parsing.tree import Trees
from stylotree.questions.evidence import Evidence, digest_of
from stylotree.questions.grouping.analysis import Analysis
from stylotree.questions.grouping.reliability import reliability
from stylotree.questions.grouping.result import Group, Grouping, Link
from stylotree.questions.grouping.wording import OwnWords, own_words, texts_to_group
from stylotree.questions.request import Basis, Request

# Time and memory grow with the square of the texts: so many take about 2 GB.
MAX_TEXTS = 3000
# So do a group's links. In a large group, each text's strongest are listed.
_LINKS_PER_TEXT = 30


@dataclass(frozen=True)
class GroupingRequest(Request[Grouping]):
    """A case has one, of all its disputed texts."""

    question = "grouping"
    result_type = Grouping

    @property
    def key(self) -> str:
        return self.question

    def title(self, evidence: Evidence) -> str:
        return "The grouping"

    def basis(self, evidence: Evidence) -> Basis:
        return {
            "the disputed texts": digest_of([d for text in texts_to_group(evidence) for d in text.documents]),
            "the parser or the language": str(evidence.settings.parser),
            "the kind of writing": str(evidence.settings.kinds.population),
            "the model": model_digest(shipped_engine()),
        }

    def obstacle(self, evidence: Evidence) -> str | None:
        count, refused = len(texts_to_group(evidence)), evidence.kept_out("disputed")
        if count > MAX_TEXTS:
            return f"At most {MAX_TEXTS:,} texts can be grouped at once, and there are {count:,}. Set some aside."
        if count:
            return None
        return f"There is no usable text to group. {refused[0].message if refused else 'Add them as disputed texts.'}"

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[Grouping]:
        yield _result(Examined.of(evidence, progress), evidence)


@dataclass(frozen=True, eq=False)
class Examined:
    texts: list[OwnWords]
    findings: list[Finding]
    parser: str
    analysis: Analysis | None
    """None for fewer than two texts."""

    @classmethod
    def of(cls, evidence: Evidence, progress: Progress = silent, parser: str | None = None) -> "Examined":
        """With the version of a `parser` that has parsed the texts, none is loaded."""
        engine, choice = load_engine(shipped_engine()), evidence.settings.parser
        method = engine.method(choice.language, choice.parser, DEFAULT, StatedKinds(evidence.settings.kinds.population))
        progress("Finding shared wording", 0)
        texts, findings = own_words(evidence)
        if parser is None:
            # Only the embedding of English reads trees.
            loaded = (choice if method.inputs == PARSED else replace(choice, parser=NO_PARSER, model=None)).load(
                progress
            )
            waiting = {p.document.text_hash: partial(str, p.content.canonical) for text in texts for p in text.parts}
            evidence.cache.parse(waiting, loaded, progress)
            dismiss_workers()
            parser = loaded.version
        if len(texts) < 2:
            return cls(texts, findings, parser, None)
        trees = [Trees.joined([evidence.cache.trees(p.document.text_hash, parser) for p in own.parts]) for own in texts]
        return cls(texts, findings, parser, Analysis.of(trees, engine, method, progress))

    @classmethod
    def again(cls, evidence: Evidence, result: Grouping) -> "Examined":
        """To look into a result that is current. The result itself holds only the links within groups."""
        basis = json.dumps([GroupingRequest().basis(evidence), result.parser])
        return evidence.cache.remembered("grouping examined", basis, lambda: cls.of(evidence, parser=result.parser))

    def members(self, group: Group) -> Ints:
        return np.flatnonzero(np.isin([own.text.id for own in self.texts], group.texts))


def _result(examined: Examined, evidence: Evidence) -> Grouping:
    analysis, texts = examined.analysis, examined.texts
    members = analysis.members if analysis else [np.array([n]) for n in range(len(texts))]
    groups = [_group(number, own, examined) for number, own in enumerate(members, 1)]
    # A batch is not seen here, so its texts are reported one by one.
    apart = replace(evidence, all_documents=[replace(d, batch=None) for d in evidence.all_documents])
    result = Grouping(
        [[*group.files, *group.copies] for group in groups],
        [],
        (len(groups), len(groups)),
        groups,
        list(dict.fromkeys([*apart.kept_out("disputed"), *examined.findings, *evidence.remarks()])),
        evidence.settings.parser.language,
        examined.parser,
    )
    if analysis is None:
        return result
    found, registers = analysis.partition.links, analysis.scores.registers
    bounds = found.ratios.bounds[found.is_asked.any(axis=1)].round(4)
    links = [
        Link((texts[one].text.name, texts[other].text.name), round(float(analysis.ratios[one, other]), 4))
        for own in members
        for one, other in _strongest_pairs(analysis, own)
    ]
    result = replace(
        result,
        links=sorted(links, key=lambda link: -link.log10_lr),
        writers=analysis.partition.writers,
        has_set_subjects=analysis.partition.has_set_subjects,
        population=registers.population.title if registers else None,
        bounds=(float(bounds.min()), float(bounds.max())),
        tests=reliability(analysis.engine.tests, found.ratios.scope, analysis.method.inputs, found.words),
    )
    return replace(result, findings=[*(Finding("", "topic", warning) for warning in result.warnings), *result.findings])


def _group(number: int, members: Ints, examined: Examined) -> Group:
    own, analysis = [examined.texts[n] for n in members], examined.analysis
    copies = [copy.name for one in own for copy in one.copies]
    group = Group(number, [one.text.name for one in own], [one.text.id for one in own], copies)
    if analysis is None or len(members) < 2:
        return group
    return replace(
        group,
        log10_lr=round(analysis.typical(members), 4),
        is_firm=bool(analysis.partition.is_firm[members[0]]),
        log10_lr_without_subject=round(analysis.typical_without_subject(members), 4),
        subject_words=analysis.subject_words(members),
    )


def _strongest_pairs(analysis: Analysis, members: Ints) -> list[tuple[int, int]]:
    ratios = analysis.ratios[np.ix_(members, members)]
    np.fill_diagonal(ratios, -np.inf)
    closest = members[np.argsort(-ratios, axis=1, kind="stable")[:, : min(_LINKS_PER_TEXT, len(members) - 1)]].tolist()
    pairs = ((one, other) for one, own in zip(members.tolist(), closest, strict=True) for other in own)
    return sorted({(min(pair), max(pair)) for pair in pairs})
