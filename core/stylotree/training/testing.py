"""From trials to what an engine knows of its own errors: which writing is familiar, its bounds, and its tests."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.likelihood import bounds as elub
from stylotree.likelihood.bounds import Bounds, company_of
from stylotree.likelihood.calibration import Weighed
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import INPUTS
from stylotree.likelihood.metrics import cllr
from stylotree.likelihood.performance import COMPARISONS
from stylotree.likelihood.shipped_tests import Design, PoolTests, ShippedTests, Table, joined, rows_of
from stylotree.likelihood.verdict import decide
from stylotree.training.pools import Pool
from stylotree.training.simulation import Role
from stylotree.training.trials import Trials

_QUOTED = ("text", "candidates", "others", "words", "known_words", "has_encoder", "in_a_class")
RAW = "raw comparisons"


class Judged(NamedTuple):
    """A row for each trial."""

    log10_lr: Floats
    """The suspect's."""
    leader: Ints
    verdict: Ints
    """These two give a slot, so 0 is the suspect."""


def ordinary(trials: Trials) -> Trials:
    about = trials.about
    return trials.where(about["is_ordinary"] & ~about["is_pair"] & np.isin(about["role"], [Role.OWN, Role.OUTSIDER]))


def familiarity(trials: Trials) -> list[float]:
    """Writing is familiar where the embedding knew its kind, and that kind is the nearest. Both classes weigh alike."""
    from sklearn.linear_model import LogisticRegression

    about = rows_of(trials.about, trials.about["is_ordinary"] & ~trials.about["kinds_differ"])
    rows, is_familiar = about["typicality"], about["population"] == about["pool"]
    if len(set(is_familiar)) < 2:
        return [float(is_familiar.all()), *[0.0] * (rows.shape[1] - 1)]
    fitted = LogisticRegression(class_weight="balanced", solver="newton-cholesky").fit(rows[:, 1:], is_familiar)
    return list(np.append(fitted.intercept_, fitted.coef_).round(4).tolist())


def judged(engine: Engine, trials: Trials, weighed: Weighed, inputs: str, kinds_differ: bool | None = None) -> Judged:
    """As `Engine.ratios` and the verdict would have it. Candidates who were not weighed have the lower bound."""
    about, texts = trials.about, np.arange(len(trials))
    scores = np.where(trials.is_filled, weighed.scores(kinds_differ), -np.inf)
    leader = scores.argmax(axis=1)
    chance = weighed.chance[texts, leader] if kinds_differ is None else np.full(len(texts), kinds_differ)
    is_typical = about["typicality"] @ engine.familiarity > 0
    population, bounds = np.where(is_typical, about["population"], ""), np.empty((len(texts), 2))
    company = company_of(about["others"], about["in_a_class"])
    sizes = np.array([company, about["words"], about["slot_words"][texts, leader]])
    for language, name in set(zip(about["language"].tolist(), population.tolist(), strict=True)):
        own = (about["language"] == language) & (population == name)
        scope = engine.scope(language, inputs, name or None)
        bounds[own] = engine.bounds_for(scope, chance[own], kinds_differ, inputs, *sizes[:, own])
    lower, upper = bounds.T[..., None]
    everyone = np.pad(
        scores, ((0, 0), (0, max(0, about["candidates"].max() - scores.shape[1]))), constant_values=-np.inf
    )
    everyone = np.where(
        np.arange(everyone.shape[1]) < about["candidates"][:, None], everyone.clip(lower, upper), -np.inf
    )
    return Judged(everyone[:, 0], leader, decide(everyone, about["candidates"]))


def designs(trials: Trials, pools: Mapping[str, Pool]) -> Iterator[tuple[Pool, Design, np.ndarray]]:
    """Each pool's trials that are quoted together."""
    for name, pool in pools.items():
        own = trials.about["pool"] == name
        is_seen = trials.about["embedding"] != pool.fold
        found: dict[Design, np.ndarray] = {"shipped": own & is_seen, "unseen": own & ~is_seen}
        if pool.kinds:
            found = {"across, judged": own, "across, stated": own}
        yield from ((pool, design, chosen) for design, chosen in found.items() if chosen.any())


def unbounded(trials: Trials, weighed: Mapping[str, Weighed], pools: Mapping[str, Pool]) -> ShippedTests:
    """The suspects' ratios under each set of inputs, before any bounds and, within a kind, before any doubt."""
    found = []
    for number, (pool, design, chosen) in enumerate(designs(trials, pools)):
        table = {name: trials.about[name][chosen] for name in ("text", "others", "in_a_class", "words", "known_words")}
        table["is_own"] = trials.about["role"][chosen] == Role.OWN
        table["pair"] = (number << 40) + (trials.about["writer"][chosen] << 20) + trials.about["suspect"][chosen]
        for inputs, own in weighed.items():
            table[inputs] = Weighed(*(array[chosen, 0] for array in own)).scores(
                stated(design) if pool.kinds else False
            )
        found.append(PoolTests(pool.name, pool.title, pool.language, design, {RAW: table}))
    return ShippedTests(found)


def bounds_of(tests: ShippedTests) -> Bounds:
    """From `unbounded` tests.

    One genre has too few writers to vouch for a high ratio, whereas one calibration serves them all. So a shipped
    genre has the range that all the shipped ones support, narrowed where its own tests misled.
    """
    shipped, by_scope = [pool for pool in tests.pools if pool.design == "shipped"], {}
    everyone = _samples(shipped) if shipped else {}
    together = {place: sample.bounds() for place, sample in everyone.items()}
    for scope, pools in tests.by_scope.items():
        found = np.zeros((len(INPUTS), len(elub.COMPANIES), *elub.SIZE_BANDS, 2), np.float32)
        for place, own in _samples(pools).items():
            found[place] = own.bounds()
            if pools[0].design == "shipped":
                # Each bound is set by the texts that mislead on its side.
                lower = everyone[place]._replace(same=own.same).bounds()[0]
                upper = everyone[place]._replace(different=own.different).bounds()[1]
                found[place] = _widest(found[place], np.clip([lower, upper], *together[place]))
        found[:, elub.WITH_MANY] = _widest(found[:, elub.WITH_MANY], found[:, elub.WITH_OTHERS])
        by_scope[scope] = found
    return Bounds(by_scope)


class _Sample(NamedTuple):
    same: Floats
    different: Floats
    texts: int
    pairs: int
    """Cases reuse their writers, so a text counts once as its author's, and a pair of writers once as two."""

    def bounds(self) -> tuple[float, float]:
        ratios = np.concatenate([self.same, self.different])
        return elub.empirical_bounds(ratios, np.arange(len(ratios)) < len(self.same), self.texts, self.pairs)


def _samples(pools: Sequence[PoolTests]) -> dict[tuple[int, ...], _Sample]:
    """By the place of each set of inputs and band that has tests of both classes."""
    table, found = joined([pool.tables[RAW] for pool in pools]), dict[tuple[int, ...], _Sample]()
    for cell in product(elub.COMPANIES, *map(range, elub.SIZE_BANDS)):
        own = rows_of(table, np.flatnonzero(_speaking_for(table, *cell)))
        for number, inputs in ((number, inputs) for number, inputs in enumerate(INPUTS) if inputs in own):
            same, different = ((own[inputs] != 0) & (own["is_own"] == is_own) for is_own in (True, False))
            if same.any() and different.any():
                counts = len(np.unique(own["text"][same])), len(np.unique(own["pair"][different]))
                found[number, *cell] = _Sample(own[inputs][same], own[inputs][different], *counts)
    return found


def _speaking_for(table: Table, company: int, *sizes: int) -> Flags:
    """A band also takes the tests with less to go by, in which a high ratio is no safer.

    Many others, and classes, go by their own tests where there are any.
    """
    cells = elub.bands(company_of(table["others"], table["in_a_class"]), table["words"], table["known_words"])
    is_within = np.asarray(((company, *sizes) >= cells.T).all(axis=1))
    is_like = {elub.WITH_MANY: table["others"] >= elub.MANY_OTHERS, elub.IN_A_CLASS: table["in_a_class"]}.get(company)
    own = is_within if is_like is None else is_like & (sizes >= cells[1:].T).all(axis=1)
    return own if len(set(table["is_own"][own])) == 2 else is_within


def _widest(one: Floats, other: Floats) -> Floats:
    return np.stack([np.minimum(one, other)[..., 0], np.maximum(one, other)[..., 1]], axis=-1)


def comparisons(engine: Engine, trials: Trials, weighed: Mapping[str, Weighed], design: Design) -> Table:
    """The table that results quote, with a column of outcomes for each of `INPUTS`."""
    found = [judged(engine, trials, weighed[inputs], inputs, stated(design)) for inputs in INPUTS]
    ratios, leader, verdict = (np.column_stack(columns) for columns in zip(*found, strict=True))
    table = {name: trials.about[name].astype(np.min_scalar_type(trials.about[name].max())) for name in _QUOTED}
    outcomes: Table = {
        "log10_lr": ratios.astype(np.float16),
        "leader": leader.astype(np.int8),
        "verdict": verdict.astype(np.int8),
    }
    return table | outcomes | {"is_own": trials.about["role"] == Role.OWN}


def card_figures(tests: ShippedTests) -> dict[str, float]:
    """Over all the tests of each design, whatever their lengths."""
    from sklearn.metrics import roc_auc_score

    figures = {}
    for design in dict.fromkeys(pool.design for pool in tests.pools):
        table = joined([pool.tables[COMPARISONS] for pool in tests.pools if pool.design == design])
        for name, chosen in (("alone", table["others"] == 0), ("with other writers", table["others"] > 0)):
            ratios, is_own = table["log10_lr"][chosen, 0].astype(float), table["is_own"][chosen]
            if len(set(is_own)) == 2:
                figures[f"AUC, {design}, {name}"] = round(float(roc_auc_score(is_own, ratios)), 3)
                figures[f"Cllr, {design}, {name}"] = round(cllr(ratios, is_own), 3)
    return figures


def stated(design: Design) -> bool | None:
    return True if design == "across, stated" else None
