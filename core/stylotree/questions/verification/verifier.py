"""Judging a pair: the engine's case of one candidate."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from stylotree.base.arrays import Floats
from stylotree.base.progress import Progress
from stylotree.evidence.language import language_name
from stylotree.likelihood.engine import Engine, Method
from stylotree.likelihood.habits import explain_ratio
from stylotree.likelihood.panel import Known, Panel, Writing
from stylotree.likelihood.scale import DIFFERENT, SAME, in_a_sentence, verbal
from stylotree.likelihood.shapley import inputs_named
from stylotree.parsing.tree import Trees
from stylotree.questions.verification.result import PairResult, PopulationUsed
from stylotree.style.delta import character_cosine
from stylotree.style.encoder import Encoder
from stylotree.style.reading import Reader, read


class Verifier:
    def __init__(self, engine: Engine, encoder: Encoder | None) -> None:
        self.engine, self._readers = engine, {True: Reader(encoder), False: Reader()}
        self._last: dict[object, Panel] = {}

    def judge(self, method: Method, known: Sequence[Trees], questioned: Trees, reference: Writing = ()) -> PairResult:
        """The result has no names yet."""
        if method.space is None and not reference:
            return _uncalibrated(method, known, questioned)
        engine, panel = self.engine, self._panel(method, known, reference)
        measured = panel.measure(engine, [questioned], read([questioned], self._readers[method.has_encoder].encoder))
        ratios, alternative = engine.ratios(measured.scores, method.space), panel.alternative(engine)
        log10_lr, size = round(float(ratios.log10_lr[0, 0]), 4), panel.size(int(questioned.is_word().sum()), 0)
        everyone = [*known, *(text for _, text in reference)]
        return PairResult(
            "",
            round(float(ratios.score[0, 0]), 6),
            log10_lr,
            verbal(log10_lr),
            f"{in_a_sentence(log10_lr, SAME, DIFFERENT)} {alternative.summary}",
            population=PopulationUsed(
                alternative.title or "the analyst's reference writers",
                alternative.writers or alternative.reference_writers,
                engine.bounds(method.space),
                engine.tests.performance(size),
                method.language,
            ),
            families=explain_ratio(engine, panel, measured, 0, known, questioned, everyone.__getitem__),
            inputs=inputs_named(measured.scores, 0, 0),
            alternative=alternative,
            findings=alternative.findings,
            shipped_error_rates=engine.tests.error_rates(size),
        )

    def log_ratios(self, method: Method, known: Sequence[Trees], reference: Writing, texts: Sequence[Trees]) -> Floats:
        readings = read(texts, self._readers[method.has_encoder].encoder)
        scores = self._panel(method, known, reference).measure(self.engine, texts, readings).scores
        return self.engine.ratios(scores, method.space).log10_lr

    def _panel(self, method: Method, known: Sequence[Trees], reference: Writing) -> Panel:
        """Pairs that follow each other often have one known side."""
        writing = [("", text) for text in known]
        key = method, *((author, text.text) for author, text in [*writing, *reference])
        if key not in self._last:
            read_texts = Known.read(self.engine, method, writing, reference, self._readers[method.has_encoder])
            self._last = {key: Panel.fit(self.engine, method, read_texts)}
        return self._last[key]


def judge_by_hybrid(folder: Path, pairs: Sequence[tuple[str, str]], progress: Progress) -> Iterator[PairResult]:
    from stylotree.published.hybrid import HybridVerifier

    model = HybridVerifier(folder, progress)
    reason = (
        "This model reads only the first 512 tokens of a pair, and its score is not calibrated. "
        "Use the shipped model to get a ratio."
    )
    for number, pair in enumerate(pairs):
        progress("Comparing the texts", number / len(pairs))
        found = model.compare(*pair)
        inputs = [share.family for share in found.families[1:]]
        yield PairResult("", round(found.score, 6), None, None, reason, families=found.families, inputs=inputs)


def _uncalibrated(method: Method, known: Sequence[Trees], questioned: Trees) -> PairResult:
    lack = "these settings" if method.language == "en" else language_name(method.language)
    reason = (
        f"The model has no population for {lack}, and the case has no other writer, so there is no telling how rare "
        "this similarity is. To get a ratio, add reference texts of the same kind by other writers."
    )
    score = character_cosine(" ".join(text.text for text in known), questioned.text)
    return PairResult("", round(score, 6), None, None, reason, inputs=["Character sequences"])
