"""How the ratios and the verdicts did in the shipped tests that are most like a case."""

from dataclasses import dataclass, replace

import numpy as np

from stylotree.base.arrays import Flags, Floats
from stylotree.base.proportions import percent
from stylotree.evidence.language import ENGLISH, language_name
from stylotree.likelihood.error_rates import ErrorRates, Outcomes, Spread
from stylotree.likelihood.method import ALL_INPUTS, INPUTS
from stylotree.likelihood.metrics import cllr
from stylotree.likelihood.scale import NEUTRAL_UP_TO
from stylotree.likelihood.shipped_tests import Chosen, Nearness, ShippedTests, Situation, Table, span

COMPARISONS = "comparisons"
"""The table with a row for each ordinary text that was tested: a candidate's own, or an outsider's."""
_FEWEST_QUOTED = 150, 40
# A flag rests on the lowest 3% of the honest texts, which among 150 are a few odd ones.
_FEWEST_FOR_A_CLASS = 500, 40
_THRESHOLDS_PER_TENFOLD = 15


@dataclass(frozen=True)
class Performance:
    cllr: float
    false_support: float
    """The share of other writers' texts that supported the candidate."""
    false_opposition: float
    same_pairs: int
    different_pairs: int
    thresholds: list[float]
    same_above: list[float]
    """With `different_above`, the Tippett plot: the share of pairs whose log10 ratio is at least each threshold."""
    different_above: list[float]
    scope: str
    false_support_spread: Spread | None = None
    false_opposition_spread: Spread | None = None
    cllr_spread: Spread | None = None

    @classmethod
    def of(cls, log10_lr: Floats, is_own: Flags, scope: str = "") -> "Performance":
        same, different, neutral = log10_lr[is_own], log10_lr[~is_own], np.log10(NEUTRAL_UP_TO)
        low, high = np.floor(log10_lr.min(initial=-1)), np.ceil(log10_lr.max(initial=1))
        thresholds = np.linspace(low, high, int(high - low) * _THRESHOLDS_PER_TENFOLD + 1)
        return cls(
            cllr(log10_lr, is_own),
            float(np.mean(different > neutral)),
            float(np.mean(same < -neutral)),
            len(same),
            len(different),
            thresholds.round(3).tolist(),
            (same >= thresholds[:, None]).mean(axis=1).round(4).tolist(),
            (different >= thresholds[:, None]).mean(axis=1).round(4).tolist(),
            scope,
        )

    @property
    def misleading(self) -> str:
        return (
            f"{self.scope} {percent(self.false_support)} of {self.different_pairs:,} pairs by different writers "
            f"wrongly supported one author{Spread.aside(self.false_support_spread)}, and "
            f"{percent(self.false_opposition)} of {self.same_pairs:,} pairs by one writer wrongly supported "
            f"two{Spread.aside(self.false_opposition_spread)}."
        )

    @property
    def summary(self) -> str:
        spread = Spread.aside(self.cllr_spread, "{:.2f}".format)
        return f"{self.misleading} Cllr was {self.cllr:.2f}{spread}, where 0 is perfect and 1 is no information."


def performance(tests: ShippedTests, situation: Situation) -> Performance | None:
    def of(table: Table, scope: str = "") -> Performance:
        return Performance.of(table["log10_lr"][:, column].astype(float), table["is_own"], scope)

    chosen, column = _like(tests, situation), list(INPUTS).index(situation.inputs)
    if chosen is None:
        return None
    each, titles = list(map(of, chosen.tables)), [pool.title for pool in chosen.pools]
    return replace(
        of(chosen.table, _scope(chosen, situation)),
        false_support_spread=Spread.of([one.false_support for one in each], titles),
        false_opposition_spread=Spread.of([one.false_opposition for one in each], titles),
        cllr_spread=Spread.of([one.cllr for one in each], titles),
    )


def error_rates(tests: ShippedTests, situation: Situation) -> ErrorRates | None:
    def of(table: Table, scope: str) -> ErrorRates:
        author = np.where(table["is_own"], 0, -1)
        outcomes = Outcomes(table["text"], author, table["leader"][:, column], table["verdict"][:, column])
        return outcomes.rates(int(np.median(table["words"])), scope)

    chosen, column = _like(tests, situation), list(INPUTS).index(situation.inputs)
    if chosen is None:
        return None
    each, titles = [of(table, "") for table in chosen.tables], [pool.title for pool in chosen.pools]
    return replace(
        of(chosen.table, _scope(chosen, situation)),
        outsiders_named_spread=Spread.of([one.outsiders_named.value for one in each], titles),
        excluded_wrongly_spread=Spread.of([one.excluded_wrongly.value for one in each], titles),
    )


def untested_language(language: str, scope: str) -> str:
    """`scope` is a sentence that quotes tests. Those of English say so, and stand in where a language has none."""
    if language == ENGLISH or ENGLISH_TESTS not in scope:
        return ""
    return f"The model carries no such tests for {language_name(language)}."


ENGLISH_TESTS = f"{language_name(ENGLISH)} writing"


def _like(tests: ShippedTests, situation: Situation) -> Chosen | None:
    own = situation.rounded
    # The disputed text's length matters most, after whether it has classmates' answers beside it.
    sizes = {"candidates": (own.candidates, 1), "others": (own.others, 0.25)}
    sizes |= {"words": (own.words, 4), "known_words": (own.known_words, 1), "in_a_class": (own.in_a_class, 10)}
    alike = (("others", 0, own.others > 0), ("candidates", 1, own.candidates > 1))
    fewest = _FEWEST_FOR_A_CLASS if own.in_a_class else _FEWEST_QUOTED
    return tests.nearest(own.scope, COMPARISONS, Nearness(sizes, fewest, "is_own", alike))


def _scope(chosen: Chosen, situation: Situation) -> str:
    table, most = chosen.table, chosen.table["candidates"].max()
    details = [
        f"{span(table['candidates'])} candidate{'s' if most > 1 else ''}",
        f"texts of {span(table['words'])} words against {span(table['known_words'])} known",
    ]
    if situation.inputs == ALL_INPUTS and not table["has_encoder"].all():
        details.append(f"{percent(1 - table['has_encoder'].mean())} of them without the encoder")
    return chosen.opening(*details)
