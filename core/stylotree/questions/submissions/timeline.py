"""One student over time: each of their texts against their others."""

from dataclasses import dataclass
from itertools import chain, islice

from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.evidence.checks.overlap import first_copies
from stylotree.evidence.document import sha256
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.panel import Known, Panel
from stylotree.likelihood.scale import as_ratio, verbal
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.questions.evidence import Evidence
from stylotree.questions.submissions.pieces import pieces_of
from stylotree.questions.texts import Text, by_writer, spread_over
from stylotree.style.reading import read

CAPTION = (
    "Each text is weighed against all the student's others, earlier and later, and without the classmates' answers or "
    "the encoder, so a submission's ratio can differ from its result. No flag rests on this. Among many honest texts, "
    "some fall below 1."
)
TOO_FEW = "It takes two different texts by the student to follow them over time."
_LATEST, _OTHER_WRITERS = 20, 20


@dataclass(frozen=True)
class Moment:
    file: str
    date: str | None
    is_handed_in: bool
    words: int
    log10_lr: float

    @property
    def row(self) -> dict[str, str]:
        return {
            "Date": (self.date or "–")[:10],
            "Text": self.file + " (handed in)" * self.is_handed_in,
            "Words": f"{self.words:,}",
            "Likelihood ratio": as_ratio(self.log10_lr),
            "In words": verbal(self.log10_lr, ("the writer of their other texts", "another writer")),
        }


def timeline(evidence: Evidence, student: str, progress: Progress = silent) -> list[Moment]:
    """By date, and without dates the earlier work first. Empty where they have fewer than two texts."""
    settings = evidence.settings
    basis = sha256(str([evidence.digests, settings.parser, settings.kinds, model_digest(shipped_engine())]))
    return evidence.cache.kept(
        f"timeline {sha256(student)}", basis, list[Moment], lambda: _moments(evidence, student, progress)
    )


def _moments(evidence: Evidence, student: str, progress: Progress) -> list[Moment]:
    known, claimed = ([d for d in evidence.documents(role) if d.author == student] for role in ("known", "claimed"))
    own = [*evidence.pooled(known), *(piece.text for piece in pieces_of(claimed, evidence.as_written))]
    own = [own[n] for n in first_copies([" ".join(map(evidence.canonical, text.documents)) for text in own])]
    if all(text.documents[0].date for text in own):
        own.sort(key=lambda text: str(text.documents[0].date))
    if len(own := own[-_LATEST:]) < 2:
        return []
    rest = [d for role in ("known", "reference") for d in evidence.documents(role) if d.author != student]
    others = list(chain(*map(spread_over, islice(by_writer(rest), _OTHER_WRITERS))))
    engine, choice = load_engine(shipped_engine()), evidence.settings.parser
    method, parser = (
        engine.method(choice.language, choice.parser, DEFAULT, evidence.settings.kinds),
        choice.load(progress),
    )
    evidence.parse([*(document for text in own for document in text.documents), *others], parser, progress)
    writing = [(text.writer, evidence.trees(text, parser.version)) for text in [*own, *evidence.pooled(others)]]
    readings, count = read([trees for _, trees in writing]), len(own)

    def moment(n: int, text: Text) -> Moment:
        progress("Following the student over time", n / count)
        theirs, read_ = [*writing[:n], *writing[n + 1 : count]], [*readings[:n], *readings[n + 1 :]]
        panel = Panel.fit(method, Known.of(engine, method, theirs, writing[count:], read_))
        ratio = engine.ratios(panel.measure(engine, [writing[n][1]], [readings[n]])[0], method).log10_lr[0, 0]
        first = text.documents[0]
        return Moment(text.name, first.date, first.role == "claimed", text.words, round(float(ratio), 4))

    return [moment(number, text) for number, text in enumerate(own)]
