"""The decision rule: when a change of hand is claimed, and how that did in the model's tests."""

from collections.abc import Iterable

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.base.proportions import Rate
from stylotree.likelihood.error_rates import Spread
from stylotree.likelihood.rules import ChangeRule
from stylotree.likelihood.shipped_tests import Nearness, ShippedTests, Table, span
from stylotree.questions.changes.search import Stage

# Of one writer's texts that were joined from separate pieces, which differ far more than the parts of one piece do.
# A claim names nobody, and a change that is missed lets one person answer for another's words. So the bar is lower
# than that for naming.
TOLERATED_FALSE_CLAIMS = 0.04
TOLERANCE = 150
"""A change counts as found where one is claimed within so many words of it."""
ANY_SCOPE = ""
_FEWEST_QUOTED = 30, 30


def strength(rule: ChangeRule, stage: Stage) -> Floats:
    """Of each open seam, after allowing for the search. None is strong while its ratio speaks for one writer."""
    found = sum(weight * stage.column(name) for name, weight in rule.weights.items()) - np.log(stage.comparisons)
    return np.where([seam.log10_lr >= 0 for seam in stage.seams], found, -np.inf)


def conclude(rule: ChangeRule, stages: Iterable[Stage]) -> tuple[Stage | None, bool]:
    """The first stage at which every open seam is a change; or else the last, whose one seam is not."""
    stage = None
    for stage in stages:
        if strength(rule, stage).min() > rule.thresholds.get(stage.scope, rule.thresholds[ANY_SCOPE]):
            return stage, True
    return stage, False


def table_name(inputs: str) -> str:
    return f"splices, {inputs}"


def reliability(tests: ShippedTests, scope: str, inputs: str, words: int, has_known: bool) -> str:
    def rate(table: Table, is_spliced: bool) -> Rate:
        own = table["is_spliced"] == is_spliced
        return Rate.of(float(table["outcome"][own].mean()), int(own.sum()))

    nearness = Nearness({"words": (words, 1)}, _FEWEST_QUOTED, "is_spliced", (("has_known", 0, has_known),))
    if (chosen := tests.nearest(scope, table_name(inputs), nearness)) is None:
        return "The model carries no tests of the search for a case like this."
    titles, table = [pool.title for pool in chosen.pools], chosen.table
    found, wrong = (Spread.of([rate(own, kind).value for own in chosen.tables], titles) for kind in (True, False))
    known = f"{'with' if has_known else 'without'} known writing"
    texts = f"{len(table['words']):,} joined texts of {span(table['words'])} words"
    return (
        f"{chosen.opening(texts, known)} the search found {rate(table, True)} of changes within {TOLERANCE} "
        f"words{Spread.aside(found)}. It claimed a change in {rate(table, False)} of texts joined from one writer's "
        f"work{Spread.aside(wrong)}."
    )
