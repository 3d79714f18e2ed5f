"""Judging a pair: the engine's case of one candidate."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from stylotree.base.arrays import Floats
from stylotree.base.progress import Progress
from stylotree.evidence.language import language_name
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.habits import explain_ratio
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Known, Panel, Writing, kinds_of
from stylotree.likelihood.performance import error_rates, performance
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
        if not (method.has_embedding or reference):
            return _uncalibrated(method, known, questioned)
        engine, panel = self.engine, self._panel(method, known, reference)
        [reading] = read([questioned], self._readers[method.has_encoder].encoder)
        scores = panel.measure(engine, [questioned], [reading])[0]
        ratios, everyone = engine.ratios(scores, method), [*known, *(text for _, text in reference)]
        log10_lr, kinds = round(float(ratios.log10_lr[0, 0]), 4), kinds_of(engine, method, scores, ratios, 0)
        alternative, [situation] = panel.alternative(engine).assuming([kinds]), ratios.situations
        return PairResult(
            "",
            round(float(ratios.score[0, 0]), 6),
            log10_lr,
            verbal(log10_lr),
            f"{in_a_sentence(log10_lr, SAME, DIFFERENT)} {kinds.summary} {alternative.summary}",
            population=PopulationUsed(
                alternative.title or "the analyst's reference",
                alternative.writers or alternative.reference_writers + alternative.reference_texts,
                ratios.bounds_of(0),
                performance(engine.tests, situation),
                method.language,
            ),
            families=explain_ratio(engine, panel, 0, known, questioned, reading, everyone.__getitem__),
            inputs=inputs_named(scores, method, 0, 0),
            alternative=alternative,
            kinds=kinds,
            shipped_error_rates=error_rates(engine.tests, situation),
        )

    def log_ratios(self, method: Method, known: Sequence[Trees], reference: Writing, texts: Sequence[Trees]) -> Floats:
        encoder = self._readers[method.has_encoder].encoder
        return self._panel(method, known, reference).ratios(self.engine, texts, encoder).log10_lr

    def _panel(self, method: Method, known: Sequence[Trees], reference: Writing) -> Panel:
        """Pairs that follow each other often have one known side."""
        writing = [("", text) for text in known]
        key = method, *((author, text.text) for author, text in [*writing, *reference])
        if key not in self._last:
            readings = self._readers[method.has_encoder].read([*known, *(text for _, text in reference)])
            self._last = {key: Panel.fit(method, Known.of(self.engine, method, writing, reference, readings))}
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
