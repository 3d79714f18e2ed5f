"""Whether each student wrote what they handed in: from the evidence to a result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress
from stylotree.base.workers import dismiss_workers
from stylotree.evidence.checks.overlap import first_copies
from stylotree.evidence.document import Document
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import language_name
from stylotree.features.presets import DEFAULT, PRESETS
from stylotree.likelihood.panel import Writing
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.questions.attribution.case_models import independent_sample, shipped_encoder
from stylotree.questions.evidence import Evidence
from stylotree.questions.request import Basis, Request
from stylotree.questions.submissions.classwork import Classwork
from stylotree.questions.submissions.judging import Judging, Submission
from stylotree.questions.submissions.policy import Verdict
from stylotree.questions.submissions.result import ClassResult, SubmissionResult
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
        if evidence.candidates:
            return None
        refused = evidence.kept_out("known")
        return f"No student has usable earlier work. {refused[0].message if refused else 'Add it as known writing.'}"

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[ClassResult]:
        objections = {document: _objection(document, evidence) for document in evidence.documents("claimed")}
        found = _weighed([document for document, why in objections.items() if not why], evidence, progress)
        by_finding = {own[0]: evidence.by_id.get(number or -1) for number, own in evidence.findings.items() if own}
        refused = [
            *(_without_ratio(document, "refused", why) for document, why in objections.items() if why),
            *(
                _without_ratio(document, "refused", one.message)
                if (document := by_finding.get(one))
                else SubmissionResult(one.file, None, None, "refused", one.message)
                for one in evidence.kept_out("claimed")
            ),
        ]
        findings = [*evidence.kept_out(), *evidence.remarks(), *found.findings]
        yield replace(found, results=[*found.results, *refused], findings=list(dict.fromkeys(findings)))


def _weighed(handed_in: Sequence[Document], evidence: Evidence, progress: Progress) -> ClassResult:
    settings, choice, engine = evidence.settings, evidence.settings.parser, load_engine(shipped_engine())
    parser, (reference, findings) = choice.load(progress), independent_sample(evidence, "claimed")
    students, known_words = len(evidence.candidates), sum(d.words for d in [*evidence.documents("known"), *reference])
    method = settings.method(engine, _preset(evidence), students, known_words)
    names = [d.author for d in evidence.all_documents if d.role in ("known", "claimed") and d.author and d.in_use]
    found = ClassResult([], [], findings, list(dict.fromkeys(names)), choice.language, parser.version)
    if not handed_in:
        return found
    if not method.has_embedding and students == 1 and not reference:
        why = (
            f"The model has no population for {language_name(choice.language)} with these settings, and the case has "
            "no other writer, so there is no telling how rare this similarity is. Add classmates' earlier work."
        )
        return replace(found, results=[_without_ratio(document, "inconclusive", why) for document in handed_in])

    def writing(texts: Sequence[Text]) -> Writing:
        return [(text.writer, evidence.trees(text, parser.version)) for text in texts]

    known = _without_copies(evidence)
    evidence.parse([*known, *reference, *handed_in], parser, progress)
    dismiss_workers()
    sides = [Text((document,)) for document in handed_in], evidence.pooled(known), evidence.pooled(reference)
    answers, earlier, others = map(writing, sides)
    texts = [text for _, text in [*answers, *earlier, *others]]
    work = Classwork(
        engine, method, answers, earlier, others, read(texts, shipped_encoder(evidence, method, progress), progress)
    )
    progress("Comparing the class", 0)
    judged = Judging(work, [Submission(d.name, d.assignment) for d in handed_in]).judged()
    return replace(found, **vars(judged), has_encoder=method.has_encoder)


def _without_copies(evidence: Evidence) -> list[Document]:
    """A draft and its final version are one piece of work, and would pass for a very steady style."""
    by_student: dict[str | None, list[Document]] = {}
    for document in evidence.documents("known"):
        by_student.setdefault(document.author, []).append(document)
    return [own[n] for own in by_student.values() for n in first_copies(list(map(evidence.canonical, own)))]


def _preset(evidence: Evidence) -> str:
    return evidence.settings.preset if evidence.settings.preset in PRESETS else DEFAULT


def _objection(document: Document, evidence: Evidence) -> str | None:
    if document.author not in evidence.candidates:
        return (
            f"{document.name} was not weighed: the case has no usable earlier work by {document.author}. "
            "Add some under that very name."
        )
    if document.words < MIN_WORDS:
        return f"{document.name} was not weighed: style takes {MIN_WORDS} words to measure. Add a longer text."
    return None


def _without_ratio(document: Document, verdict: Verdict, why: str) -> SubmissionResult:
    return SubmissionResult(document.name, document.author, None, verdict, why, document.assignment, document.words)
