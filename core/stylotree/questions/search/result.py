"""What a search of a collection found. The page, the JSON, the CSV and the report are views of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import expm1

from stylotree.base.phrases import counted, listed
from stylotree.base.proportions import Rate
from stylotree.evidence.document import Finding
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.scale import as_range, as_ratio
from stylotree.questions.request import RERUN_TOLERANCE

STANDS_OUT = 0.1
"""Policy: a lead stands out where no more strangers than this would score as high."""
NO_ATTRIBUTION = "A lead is a reason to look, and never an attribution."
ORDER = (
    "The order is by likeness in style and in rarer wording, which can follow the subject. The ratio weighs the "
    "evidence of style as an attribution would, and need not fall in that order."
)
LIMITS = [
    f"{NO_ATTRIBUTION} Someone always comes first, though the writer may have no account in the collection.",
    "Two people who write about the same rare subject, or who quote the same source, can come high.",
    "A ratio is not the odds on a lead. Among many accounts, some strangers have high ratios by chance.",
    "The collection's own tests do not foresee a disguise, or a query of another kind of writing than the accounts.",
]


@dataclass(frozen=True)
class Lead:
    author: str
    log10_lr: float
    expected_by_chance: float
    """How many strangers would score as high, in a collection of this size."""
    words: int


@dataclass(frozen=True)
class QueryResult:
    file: str
    leads: list[Lead]
    found_in_top: dict[str, float] = field(default_factory=dict)
    """By number of places, the share of the collection's own tests in which the true account came that high."""
    tests: int = 0
    test_words: int = 0
    document: int | None = None
    words: int | None = None
    kinds: Kinds | None = None
    bounds: tuple[float, float] = (0, 0)
    refusal: str = ""

    @property
    def standing_out(self) -> list[Lead]:
        return [lead for lead in self.leads if lead.expected_by_chance <= STANDS_OUT]

    @property
    def conclusion(self) -> str:
        names = [lead.author for lead in self.standing_out]
        if not self.leads:
            return "Not searched"
        return f"{listed(names, 3)} stand{'s' * (len(names) == 1)} out" if names else "No account stands out"

    def reason(self, accounts: int) -> str:
        if not self.leads:
            return self.refusal
        first = self.leads[0]
        return (
            f"Of {counted(accounts, 'account')}, {first.author} writes most like this text, with a likelihood ratio "
            f"of {as_ratio(first.log10_lr)}. {by_chance(first.expected_by_chance, 'stranger')} {NO_ATTRIBUTION}"
        )

    @property
    def reliability(self) -> str:
        if not self.found_in_top:
            return "Too few accounts have two texts to test how high the true account comes in this collection."
        rates = (
            f"{'first' if places == '1' else f'in the first {places}'} for {Rate.of(share, self.tests)}"
            for places, share in self.found_in_top.items()
        )
        return (
            f"In {self.tests:,} tests on this collection, about {self.test_words:,} words were taken from an account "
            f"and searched for. The rest of that account came {listed(list(rates))}."
        )

    @property
    def assumed(self) -> str:
        limits = f"Its ratios are limited to the range that the model's tests support, {as_range(self.bounds)}."
        return f"{self.kinds.summary} {limits}" if self.kinds else ""

    @property
    def rows(self) -> list[dict[str, str]]:
        return [
            {"Place": f"{place:,}", "Account": lead.author, **_figures(lead), "Its words": f"{lead.words:,}"}
            for place, lead in enumerate(self.leads, 1)
        ]


@dataclass(frozen=True)
class Search:
    results: list[QueryResult]
    accounts: int
    findings: list[Finding]
    language: str
    parser: str

    @property
    def searched(self) -> list[QueryResult]:
        return [result for result in self.results if result.leads]

    @property
    def count(self) -> int:
        return len(self.searched)

    @property
    def conclusion(self) -> str:
        if len(self.results) == 1:
            return f"{self.results[0].file}: {self.results[0].conclusion}."
        found = sum(bool(result.standing_out) for result in self.results)
        searched = f"{counted(self.count, 'text')} searched for among {counted(self.accounts, 'account')}"
        return (
            f"Of {searched}, {f'{found:,}' if found else 'none'} ha{'ve' if found > 1 else 's'} a lead that stands out."
        )

    @property
    def caveat(self) -> str:
        chance = f"Of texts by people with no account, chance gives one to up to 1 in {1 / STANDS_OUT:g}."
        return (
            f"A lead stands out where at most {STANDS_OUT:g} strangers would score as high. {chance} {NO_ATTRIBUTION}"
        )

    @property
    def first_leads(self) -> list[dict[str, str]]:
        """The clearest first."""
        order = sorted(self.searched, key=lambda result: result.leads[0].expected_by_chance)
        return [{"Text": one.file, "First lead": one.leads[0].author, **_figures(one.leads[0])} for one in order]

    @property
    def table(self) -> list[dict[str, object]]:
        return [
            {"file": result.file, "place": place, **vars(lead)}
            for result in self.results
            for place, lead in enumerate(result.leads, 1)
        ]

    def differences(self, again: "Search") -> Iterator[str]:
        later = {result.file: result.leads for result in again.results}
        for old in self.searched:
            yield from _differences(f"The leads for {old.file}", old.leads, later.get(old.file, []))


@dataclass(frozen=True)
class Pair:
    authors: tuple[str, str]
    log10_lr: float
    expected_by_chance: float
    """How many pairs of strangers would score as high."""

    @property
    def title(self) -> str:
        return listed(self.authors)


@dataclass(frozen=True)
class Pairs:
    pairs: list[Pair]
    accounts: int
    findings: list[Finding]
    language: str
    parser: str
    found_in_list: float | None = None
    """The share of the collection's own tests in which two halves of an account scored as high as the last pair."""
    tests: int = 0

    @property
    def standing_out(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.expected_by_chance <= STANDS_OUT]

    @property
    def count(self) -> int:
        return len(self.pairs)

    @property
    def conclusion(self) -> str:
        among, found = f"Among {counted(self.accounts, 'account')}", self.standing_out
        if len(found) == 1:
            return f"{among}, one pair stands out: {found[0].title}."
        return f"{among}, {len(found):,} pairs stand out." if found else f"{among}, no pair stands out."

    @property
    def reason(self) -> str:
        first, every = self.pairs[0], counted(self.accounts * (self.accounts - 1) // 2, "pair")
        return (
            f"Of {every}, {first.title} write most alike, with a likelihood ratio of {as_ratio(first.log10_lr)}. "
            f"{by_chance(first.expected_by_chance, 'pair', ' of strangers')} {NO_ATTRIBUTION}"
        )

    @property
    def reliability(self) -> str:
        estimated = "The numbers by chance are estimated from the scores beneath the best, as if those were strangers'."
        if self.found_in_list is None:
            return f"Too few accounts have two texts to test how high a true pair comes here. {estimated}"
        return (
            f"In {self.tests:,} tests on this collection, an account was cut in two. Its parts would have been in "
            f"this list for {Rate.of(self.found_in_list, self.tests)}. {estimated}"
        )

    @property
    def rows(self) -> list[dict[str, str]]:
        return [
            {"Place": f"{place:,}", "One account": pair.authors[0], "The other": pair.authors[1], **_figures(pair)}
            for place, pair in enumerate(self.pairs, 1)
        ]

    @property
    def table(self) -> list[dict[str, object]]:
        return [
            {"place": place, "author": pair.authors[0], "other_author": pair.authors[1]}
            | {"log10_lr": pair.log10_lr, "expected_by_chance": pair.expected_by_chance}
            for place, pair in enumerate(self.pairs, 1)
        ]

    def differences(self, again: "Pairs") -> Iterator[str]:
        then, now = ([Lead(one.title, one.log10_lr, 0, 0) for one in own.pairs] for own in (self, again))
        return _differences("The pairs", then, now)


def by_chance(expected: float, noun: str, of: str = "") -> str:
    if expected >= 0.95:
        return f"By chance, about {counted(round(expected), noun)}{of} would score as high."
    share = "under 1%" if expected < 0.01 else f"about {-expm1(-expected):.0%}"
    return f"By chance, a {noun}{of} would score as high in {share} of such searches."


def _figures(one: Lead | Pair) -> dict[str, str]:
    expected = "under 0.01" if one.expected_by_chance < 0.01 else f"{float(f'{one.expected_by_chance:.2g}'):,g}"
    return {"As high by chance": expected, "Likelihood ratio": as_ratio(one.log10_lr)}


def _differences(subject: str, then: list[Lead], now: list[Lead]) -> Iterator[str]:
    """Rounding can swap two neighbours, or change the last."""
    ratios = {lead.author: lead.log10_lr for lead in now}
    if any(lead.author not in ratios for lead in then[: (len(then) + 1) // 2]):
        yield f"{subject} are no longer the same."
    elif any(abs(lead.log10_lr - ratios.get(lead.author, lead.log10_lr)) > RERUN_TOLERANCE for lead in then):
        yield f"{subject} have other ratios now."
