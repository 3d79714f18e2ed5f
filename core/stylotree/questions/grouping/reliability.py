"""How grouping did on simulated sets whose writers were outside the fit."""

from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.base.proportions import percent
from stylotree.likelihood.error_rates import Spread
from stylotree.likelihood.scale import NEUTRAL_UP_TO
from stylotree.likelihood.shipped_tests import Nearness, ShippedTests, Table, span
from stylotree.questions.grouping.groups import Partition, b_cubed

_FEWEST_QUOTED = 16, 8


@dataclass(frozen=True)
class Reliability:
    sets: int
    texts: tuple[int, int]
    words: tuple[int, int]
    """Of a set's median text. Both are the least and the most among the sets."""
    b_cubed: float
    range_held: float
    firm_pairs: tuple[int, int]
    tentative_pairs: tuple[int, int]
    """Both count the pairs within such groups that were by different writers, and all of them."""
    false_support: float
    false_opposition: float
    scope: str = "In the model's own tests, not on this case,"
    false_support_spread: Spread | None = None

    @classmethod
    def of(cls, table: Table, scope: str = "", spread: Spread | None = None) -> "Reliability":
        """From rows that `outcome` gave."""
        total = {name: int(column.sum()) for name, column in table.items()}
        texts, words = ((int(table[name].min()), int(table[name].max())) for name in ("texts", "words"))
        return cls(
            len(table["texts"]),
            texts,
            words,
            round(float(table["b_cubed"].mean()), 4),
            round(float(table["range held"].mean()), 4),
            (total["firm, wrong"], total["firm"]),
            (total["tentative, wrong"], total["tentative"]),
            round(total["false support"] / max(1, total["different"]), 4),
            round(total["false opposition"] / max(1, total["same"]), 4),
            scope,
            spread,
        )

    @property
    def summary(self) -> str:
        wrong = " and ".join(
            f"{percent(bad / every)} of the {every:,} pairs in {kind} groups"
            for kind, (bad, every) in (("firm", self.firm_pairs), ("tentative", self.tentative_pairs))
            if every
        )
        sentences = [
            f"{self.scope} the range held the true number of writers {percent(self.range_held)} of the time.",
            f"Different people had written {wrong}." if wrong else "",
            f"Of all pairs by different writers, {percent(self.false_support)} wrongly had support for "
            f"one{Spread.aside(self.false_support_spread)}; of pairs by one writer, {percent(self.false_opposition)} "
            "wrongly had support for two.",
        ]
        return " ".join(filter(None, sentences))


def table_name(inputs: str) -> str:
    return f"sets, {inputs}"


def outcome(partition: Partition, writer: Ints) -> dict[str, float]:
    """One set's row of the tests."""
    (first, second), (fewest, most) = np.triu_indices(len(writer), 1), partition.writers
    same, grouped = writer[first] == writer[second], partition.groups[first] == partition.groups[second]
    firm, ratio = partition.is_firm[first], partition.links.log10_lr[first, second] / np.log10(NEUTRAL_UP_TO)
    pairs = {
        **{"firm": grouped & firm, "firm, wrong": grouped & firm & ~same},
        **{"tentative": grouped & ~firm, "tentative, wrong": grouped & ~firm & ~same},
        **{
            "same": same,
            "false opposition": same & (ratio < -1),
            "different": ~same,
            "false support": ~same & (ratio > 1),
        },
    }
    return {name: int(flags.sum()) for name, flags in pairs.items()} | {
        "texts": len(writer),
        "words": int(np.median(partition.links.words)),
        "b_cubed": b_cubed(partition.groups, writer),
        "range held": fewest <= len(set(writer.tolist())) <= most,
    }


def reliability(tests: ShippedTests, scope: str, inputs: str, words: Ints) -> Reliability | None:
    """Of the sets that are nearest in size and length."""
    nearness = Nearness({"texts": (len(words), 1), "words": (int(np.median(words)), 1)}, _FEWEST_QUOTED)
    if (chosen := tests.nearest(scope, table_name(inputs), nearness)) is None:
        return None
    table, titles = chosen.table, [pool.title for pool in chosen.pools]
    sets = f"{len(table['texts']):,} sets of {span(table['texts'])} texts, typically of {span(table['words'])} words"
    spread = Spread.of([Reliability.of(own).false_support for own in chosen.tables], titles)
    return Reliability.of(table, chosen.opening(sets), spread)
