"""What an attribution found. The page, the JSON and the PDF are three views of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from stylotree.base.phrases import counted, listed
from stylotree.base.proportions import percent
from stylotree.evidence.document import Finding
from stylotree.likelihood.comparison import ENCODER_FAMILY
from stylotree.likelihood.error_rates import ErrorRates
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.panel import Alternative
from stylotree.likelihood.performance import untested_language
from stylotree.likelihood.scale import as_ratio, verbal
from stylotree.likelihood.shipped_tests import Situation
from stylotree.likelihood.validation import NO_VALIDATION, Validation
from stylotree.likelihood.verdict import SHORT_LIST, policy, ratio_needed
from stylotree.parsing import no_parser
from stylotree.questions.batch import Batch
from stylotree.questions.changes.result import TOO_SHORT, Hands
from stylotree.questions.request import RERUN_TOLERANCE
from stylotree.questions.verification.result import PairResult
from stylotree.style.classifier.explanation import Explanation

Verdict = Literal["attributed", "inconclusive", "none-of-these", "refused"]
VERDICT_NAMES: dict[Verdict, str] = {
    "attributed": "Attributed",
    "inconclusive": "Inconclusive",
    "none-of-these": "None of these",
    "refused": "Refused",
}
OF_THE_MIXTURE = "What follows weighs the whole text as if one person had written it, and names nobody."


@dataclass(frozen=True)
class Score:
    author: str
    score: float
    log10_lr: float | None = None
    """This candidate against another writer of the same kind."""


@dataclass(frozen=True)
class TopicCheck:
    """The classifier's scores for the closest candidates, with all features and with content words and names masked."""

    authors: list[str]
    default: list[float]
    masked: list[float]
    content_share: float
    """How much of the lead over the runner-up goes when they are masked."""

    @property
    def masked_leader(self) -> str:
        return self.authors[self.masked.index(max(self.masked))]

    @property
    def as_baseline(self) -> "Baseline":
        ranking = sorted(map(Score, self.authors, self.masked), key=lambda entry: -entry.score)
        return Baseline("The same, with content words and names masked", ranking)

    @property
    def summary(self) -> str:
        leader = self.authors[self.default.index(max(self.default))]
        if self.masked_leader != leader:
            return (
                f"The case's classifier puts {leader} first, but {self.masked_leader} once content words and names "
                "are masked."
            )
        share = f"About {percent(self.content_share)}" if self.content_share >= 0.005 else "None"
        return (
            f"The case's classifier puts {leader} first, with content words and names and without them. "
            f"{share} of that lead rests on them."
        )


@dataclass(frozen=True)
class Baseline:
    method: str
    ranking: list[Score]


@dataclass(frozen=True)
class Stability:
    """The share of resamplings in which the leader stays first."""

    leader: str
    features: float
    passages: float | None
    """None for a text too short to cut up."""

    @property
    def summary(self) -> str:
        pieces = "" if self.passages is None else f", and in {percent(self.passages)} of those of the text's passages"
        return (
            f"In the case's classifier, {self.leader} stays first in {percent(self.features)} of resamplings of the "
            f"features{pieces}."
        )


@dataclass(frozen=True)
class CrossChecks:
    methods: list[Baseline]
    stability: Stability


@dataclass(frozen=True)
class TextResult:
    file: str
    verdict: Verdict
    author: str | None
    reason: str
    ranking: list[Score]
    document: int | None = None
    words: int | None = None
    error_rates: ErrorRates | None = None
    """From this case's own known texts."""
    shipped_error_rates: ErrorRates | None = None
    topic: TopicCheck | None = None
    inputs: list[str] = field(default_factory=list)
    """The families of style scores behind the ratios."""
    pair: PairResult | None = None
    """With one candidate, the verification that this is."""
    cross_checks: CrossChecks | None = None
    """Only where they were asked for."""
    batch: Batch | None = None
    hands: Hands | None = None
    """The search for changes of hand. None for a text that is too short for it."""
    parts: list["TextResult"] = field(default_factory=list)
    """Of a text in several hands. Its own ranking is then that of the mixture."""
    kinds: Kinds | None = None
    situation: Situation | None = None
    """What decides which of the model's tests are quoted."""
    bounds: tuple[float, float] = (0, 0)
    """Of its ratios, in log10."""
    needed: float | None = None
    """The log10 ratio that would name the first candidate. None where that is beyond the bounds."""

    @property
    def one_hand(self) -> str:
        return f"{self.hands.conclusion}. {self.hands.reason}" if self.hands else TOO_SHORT

    @property
    def part_rows(self) -> list[dict[str, str]]:
        return [{"Part": part.file, "Conclusion": part.conclusion, "Why": part.reason} for part in self.parts]

    @property
    def strongest(self) -> Score:
        """The candidate with the highest ratio: the first, unless a recipe ranks."""
        return max(self.ranking, key=lambda entry: entry.log10_lr or 0)

    @property
    def conclusion(self) -> str:
        if self.verdict == "none-of-these" and len(self.ranking) == 1:
            return f"Not {self.ranking[0].author}"
        return f"Attributed to {self.author}" if self.author is not None else VERDICT_NAMES[self.verdict]


@dataclass(frozen=True)
class Attribution:
    results: list[TextResult]
    validation: Validation | None
    findings: list[Finding]
    authors: list[str]
    preset: str
    parser: str
    language: str
    recipe: str | None = None
    """The setting behind the ranking, where that is a published or adopted one."""
    alternative: Alternative | None = None
    searched: int = 0
    """The size of the collection, where the candidates came from a search of one."""

    @property
    def policy(self) -> str:
        return policy(len(self.authors), self.searched)

    @property
    def from_search(self) -> str:
        return (
            f"The candidates came first in a search of {counted(self.searched, 'account')}, in which some strangers "
            "come high by chance. So nobody is named sooner than among all of those. The error rates are those of "
            "candidates who were not picked so."
        ) * bool(self.searched)

    def too_many_candidates(self, result: TextResult) -> str:
        """Empty unless no ratio within the bounds would name one of so many."""
        (lowest, highest), count = result.bounds, len(self.authors)
        if result.strongest.log10_lr is None or ratio_needed(np.full(count, lowest), self.searched) <= highest:
            return ""
        among = f"After a search of {self.searched:,}" if self.searched else f"Among {counted(count, 'candidate')}"
        return (
            f"{among} the method could have named nobody, whatever the style: that takes a higher ratio than the "
            f"{as_ratio(highest)} that its tests support for a case like this."
        )

    def calls_for_a_search(self, result: TextResult) -> bool:
        return len(self.authors) > SHORT_LIST and not self.searched and bool(self.too_many_candidates(result))

    @property
    def has_trees(self) -> bool:
        return not self.parser.startswith(no_parser.VERSION_OPENS)

    @property
    def has_encoder(self) -> bool:
        return any(ENCODER_FAMILY in result.inputs for result in self.results)

    @property
    def whose_figures(self) -> str:
        """Empty unless two methods are involved."""
        return (
            f"The order and the scores are those of another setting ({self.recipe}). The ratios, the error rates and "
            "the cross-checks are the default method's. Nobody is named unless both put the same person first."
        ) * bool(self.recipe)

    @property
    def grounds(self) -> str:
        """What the ratios rest on."""
        names = dict.fromkeys(name for result in self.scored for name in result.inputs)
        inputs = f"Inputs: {'; '.join(names)}." * bool(names)
        return f"{self.alternative.summary} {inputs}".strip() if self.alternative else inputs

    @property
    def accuracy(self) -> str:
        if self.validation is None:
            return NO_VALIDATION
        return f"With the setting that ranks: {self.validation.summary}" if self.recipe else self.validation.summary

    def lead(self, explanation: Explanation) -> str:
        """Introduces a linear model's exact contributions."""
        leader, rival = self.authors[explanation.leader], self.authors[explanation.rival or 0]
        model = "the setting that ranks" if self.recipe else "the case's classifier, which is one input of the ratio"
        verb = "leads" if explanation.lead >= 0 else "trails"
        return f"In {model}, {leader} {verb} {rival} by {abs(explanation.lead):.3f}."

    def reliability(self, result: TextResult) -> list[str]:
        """A sentence on the case's own tests, and one on the model's."""
        own, shipped = (
            rates.summary(len(self.authors), result.verdict == "none-of-these") if rates else ""
            for rates in (result.error_rates, result.shipped_error_rates)
        )
        if result.hands and result.parts:
            return [result.hands.reliability]
        if result.kinds and result.kinds.differ:
            own = "This case's known texts are of another kind than this text, and so give no error rate for it."
        found = [own or "This case's known texts give no error rate for this text.", *filter(None, [shipped])]
        if shipped:
            found[-1] = f"{found[-1]} {untested_language(self.language, shipped)}".strip()
        return [f"For the default method: {found[0]}", *found[1:]] if self.recipe else found

    @property
    def scored(self) -> list[TextResult]:
        return [result for result in self.results if result.ranking]

    @property
    def middle(self) -> TextResult | None:
        """The text of middle length, whose error rates stand for all. One that is attributed, if any is."""
        scored = self.scored
        own = [result for result in scored if result.author] or [r for r in scored if not r.parts] or scored
        return sorted(own, key=lambda result: result.words or 0)[len(own) // 2] if own else None

    @property
    def strength(self) -> str:
        """Of the evidence for several texts."""
        ratios = sorted(result.strongest.log10_lr or 0 for result in self.scored if result.author)
        unnamed = "An inconclusive result names nobody, and clears nobody." * any(
            result.verdict == "inconclusive" for result in self.scored
        )
        if not ratios:
            return unnamed
        if any(not (r.author or r.parts) and (r.strongest.log10_lr or 0) >= ratios[0] for r in self.scored):
            unnamed += (
                " It can have as high a ratio, since naming someone also depends on the other candidates' ratios."
            )
        times, words = (
            " to ".join(dict.fromkeys(shown(ratio) for ratio in (ratios[0], ratios[-1])))
            for shown in (as_ratio, lambda ratio: verbal(ratio).partition(" support")[0])
        )
        return (
            f"Where a candidate is named, the similarity in style is about {times} times more probable if they are "
            f"the author than if someone else is: {words} support. {unnamed}"
        ).strip()

    @property
    def count(self) -> int:
        return len(self.scored)

    def differences(self, again: "Attribution") -> Iterator[str]:
        if self.parser != again.parser:
            yield f"The parser was {self.parser}, and is now {again.parser}."
        before, after = (f"{run.validation.accuracy:.1%}" if run.validation else "unknown" for run in (self, again))
        if before != after:
            yield f"The validation accuracy was {before}, and is now {after}."
        new = {result.document: result for result in again.scored}
        for old in self.scored:
            now = new.pop(old.document, None)
            if now is None or now.conclusion != old.conclusion:
                yield f"{old.file} was “{old.conclusion}”, and is now “{now.conclusion if now else 'Not examined'}”."
                continue
            yield from old.hands.differences(now.hands) if old.hands and now.hands else ()
            scores = {entry.author: entry.score for entry in now.ranking}
            moved = max(abs(entry.score - scores.get(entry.author, float("inf"))) for entry in old.ranking)
            if moved > RERUN_TOLERANCE or len(scores) != len(old.ranking):
                yield f"The scores of {old.file} differ, by up to {moved:.3f}. The conclusion is the same."
        yield from (f"{result.file} has no stored result." for result in new.values())

    @property
    def conclusion(self) -> str:
        if not self.scored:
            return "The case has no disputed text that could be examined."
        if len(self.scored) == 1:
            return f"{self.scored[0].file}: {self.scored[0].conclusion}."
        named = Counter(result.author for result in self.scored if result.author is not None)
        others = Counter(result.verdict for result in self.scored)
        outcomes = [f"{count:,} attributed to {author}" for author, count in named.most_common()]
        if len(named) == 1 and named.total() == len(self.scored):
            every = "Both" if len(self.scored) == 2 else f"All {len(self.scored):,}"
            return f"{every} disputed texts are attributed to {next(iter(named))}."
        if len(outcomes) > 4:
            outcomes = [f"{named.total():,} attributed (to {len(named)} different candidates)"]
        if others["inconclusive"]:
            outcomes.append(f"{others['inconclusive']:,} inconclusive")
        if others["none-of-these"]:
            outcomes.append(
                f"{others['none-of-these']:,} unlike {'every' if len(self.authors) > 1 else 'the'} candidate"
            )
        closest = {result.ranking[0].author for result in self.scored}
        is_shared = len(closest) == 1 < len(self.authors) and others["inconclusive"]
        if mixed := sum(bool(result.parts) for result in self.scored):
            return f"{counted(len(self.scored), 'disputed text')}: {listed(outcomes)}. The hand changes in {mixed:,}."
        shared = f" All are closest to {closest.pop()}." if is_shared else ""
        return f"{counted(len(self.scored), 'disputed text')}: {listed(outcomes)}.{shared}"
