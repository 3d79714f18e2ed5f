"""Whether each student wrote what they handed in: from the evidence to a result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Self

from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress
from stylotree.base.workers import dismiss_workers
from stylotree.evidence.checks.overlap import first_copies
from stylotree.evidence.document import REMARKS_ON_FILES, Document
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import language_name
from stylotree.features.presets import DEFAULT, PRESETS
from stylotree.likelihood.method import StatedKinds
from stylotree.likelihood.panel import Writing
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.parsing.parsers import Parser
from stylotree.questions.attribution.case_models import independent_sample, shipped_encoder
from stylotree.questions.evidence import Evidence
from stylotree.questions.grouping.analysis import Analysis
from stylotree.questions.request import Basis, Request
from stylotree.questions.submissions.classwork import FEWEST, Classwork
from stylotree.questions.submissions.copies import Copy, find_copies
from stylotree.questions.submissions.judging import Judging, Submission, without_earlier_work
from stylotree.questions.submissions.pieces import Piece, pieces_of
from stylotree.questions.submissions.policy import Verdict
from stylotree.questions.submissions.result import ClassResult, Link, SubmissionResult
from stylotree.questions.texts import Text
from stylotree.style.reading import read


@dataclass(frozen=True)
class ClassRequest(Request[ClassResult]):
    """A case has one: all that was handed in, each against its own student."""

    question = "submission"
    result_type = ClassResult

    @property
    def key(self) -> str:
        return self.question

    def title(self, evidence: Evidence) -> str:
        return "The screening of the submissions"

    def basis(self, evidence: Evidence) -> Basis:
        settings, digests = evidence.settings, evidence.digests
        return {
            "the known texts": digests["known"],
            "the handed-in texts": digests["claimed"],
            "the reference texts": digests["reference"],
            "the method that ranks": _preset(evidence),
            "the parser or the language": str(settings.parser),
            **settings.engine_basis,
            "the model": model_digest(shipped_engine()),
        }

    def obstacle(self, evidence: Evidence) -> str | None:
        if not (evidence.documents("claimed") or evidence.kept_out("claimed")):
            return "No work has been handed in. Add the new assignment, with a folder for each student."
        return None

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[ClassResult]:
        handed_in = [d for d in evidence.all_documents if d.role == "claimed" and d.in_use and not evidence.is_copy(d)]
        pieces = pieces_of(handed_in, cache(evidence.as_written))
        found = _weighed([piece for piece in pieces if piece.text.words >= MIN_WORDS], evidence, progress)
        earlier = [d for d in evidence.all_documents if d.role in ("known", "reference") and d.in_use]
        copies = find_copies([d for piece in pieces for d in piece.documents], earlier, evidence.as_written)
        weighed = {result.document: result for result in found.results}
        results = {p.main.id: _in_all(p, weighed.get(p.main.id) or _not_weighed(p, evidence), copies) for p in pieces}
        unread = [
            SubmissionResult(one.file, evidence.unread_authors.get(one.file), None, "refused", one.message)
            for role, one in evidence.refusals
            if role == "claimed" and one.kind not in REMARKS_ON_FILES
        ]
        in_order = [*(results.pop(number or 0) for number in weighed), *results.values(), *unread]
        in_order.sort(key=lambda r: (r.verdict != "copied", not r.copies, not r.copies and r.log10_lr is None))
        findings = [*evidence.kept_out(), *evidence.remarks(), *found.findings]
        yield replace(found, results=in_order, findings=list(dict.fromkeys(findings)))


def _in_all(piece: Piece, result: SubmissionResult, copies: Mapping[int, list[Copy]]) -> SubmissionResult:
    """With its other files, and with its copies, which come before its style."""
    joined, enclosures = ([document.name for document in own] for own in (piece.documents[1:], piece.enclosures))
    result, own = replace(result, joined=joined, enclosures=enclosures), {document.id for document in piece.documents}
    found = [copy for number in sorted(own) for copy in copies.get(number, []) if copy.documents[1] not in own]
    return result.as_a_copy(sorted(found, key=lambda copy: (copy.is_own, -copy.words))) if found else result


def _not_weighed(piece: Piece, evidence: Evidence) -> SubmissionResult:
    main = piece.main
    why = f"{main.name} was not weighed: style takes {MIN_WORDS} words to measure. Add a longer text."
    return _without_ratio(main, "refused", why if main.admitted else evidence.findings[main.id][0].message)


def _weighed(handed_in: Sequence[Piece], evidence: Evidence, progress: Progress) -> ClassResult:
    settings, choice, engine = evidence.settings, evidence.settings.parser, load_engine(shipped_engine())
    parser, (reference, findings) = choice.load(progress), independent_sample(evidence, "claimed")
    students, known_words = len(evidence.candidates), sum(d.words for d in [*evidence.documents("known"), *reference])
    method = settings.method(engine, _preset(evidence), students, known_words)
    names = [d.author for d in evidence.all_documents if d.role in ("known", "claimed") and d.author and d.in_use]
    found = ClassResult([], [], findings, list(dict.fromkeys(names)), choice.language, parser.version)
    if not handed_in:
        return found
    asked = [Submission(piece.main.name, piece.main.assignment, piece.main.id) for piece in handed_in]
    if not students:
        links = _shared_hands(handed_in, evidence, parser, progress) if len(handed_in) >= FEWEST else []
        results = [
            without_earlier_work(one, str(piece.main.author), piece.text.words, len(handed_in) >= FEWEST)
            for one, piece in zip(asked, handed_in, strict=True)
        ]
        return replace(found, results=results, links=links)
    if not method.has_embedding and students == 1 and not reference:
        why = (
            f"The model has no population for {language_name(choice.language)} with these settings, and the case has "
            "no other writer, so there is no telling how rare this similarity is. Add classmates' earlier work."
        )
        results = [
            _without_ratio(piece.main, "inconclusive", why)
            if piece.main.author in evidence.candidates
            else without_earlier_work(one, str(piece.main.author), piece.text.words, False)
            for one, piece in zip(asked, handed_in, strict=True)
        ]
        return replace(found, results=results)

    def writing(texts: Sequence[Text]) -> Writing:
        return [(text.writer, evidence.trees(text, parser.version)) for text in texts]

    known = _without_copies(evidence)
    evidence.parse([*known, *reference, *(d for piece in handed_in for d in piece.text.documents)], parser, progress)
    dismiss_workers()
    sides = [piece.text for piece in handed_in], evidence.pooled(known), evidence.pooled(reference)
    answers, earlier, others = map(writing, sides)
    texts = [text for _, text in [*answers, *earlier, *others]]
    work = Classwork(
        engine, method, answers, earlier, others, read(texts, shipped_encoder(evidence, method, progress), progress)
    )
    progress("Comparing the class", 0)
    judged = Judging(work, asked).judged()
    return replace(found, **vars(judged), has_encoder=method.has_encoder)


def _without_copies(evidence: Evidence) -> list[Document]:
    """A draft and its final version are one piece of work, and would pass for a very steady style."""
    by_student: dict[str | None, list[Document]] = {}
    for document in evidence.documents("known"):
        by_student.setdefault(document.author, []).append(document)
    return [own[n] for own in by_student.values() for n in first_copies(list(map(evidence.canonical, own)))]


def _preset(evidence: Evidence) -> str:
    return evidence.settings.preset if evidence.settings.preset in PRESETS else DEFAULT


def _shared_hands(handed_in: Sequence[Piece], evidence: Evidence, parser: Parser, progress: Progress) -> list[Link]:
    """Where nobody has earlier work, the answers are grouped, and the firm groups give the links."""
    engine, choice = load_engine(shipped_engine()), evidence.settings.parser
    method = engine.method(choice.language, choice.parser, DEFAULT, StatedKinds(evidence.settings.kinds.population))
    evidence.parse([document for piece in handed_in for document in piece.text.documents], parser, progress)
    trees = [evidence.trees(piece.text, parser.version) for piece in handed_in]
    kept = first_copies([text.text for text in trees])
    if len(kept) < FEWEST:
        return []
    analysis, main = Analysis.of([trees[n] for n in kept], engine, method, progress), [handed_in[n].main for n in kept]
    return [
        Link((main[one].name, main[other].name), round(float(analysis.ratios[one, other]), 4))
        for members in analysis.members
        for one, other in combinations(members.tolist(), 2)
        if analysis.partition.is_firm[one] and main[one].author != main[other].author
    ]


def _without_ratio(document: Document, verdict: Verdict, why: str) -> SubmissionResult:
    about = document.assignment, document.words
    return SubmissionResult(document.name, document.author, None, verdict, why, *about, document=document.id)
