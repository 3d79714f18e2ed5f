"""The quick loop: fits the engine without each fold of genres and writers, and tests it on what was left out.

Every candidate has three known texts of up to 450 words. `--cache` keeps parses, encodings, embeddings and scored
cases, each under a digest of its texts and its code, so a change to the calibration is tried in minutes.
"""

import random
from dataclasses import replace

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.corpora import arguments, print_row
from stylotree.likelihood.method import ALL_INPUTS, PARSED, UNPARSED
from stylotree.likelihood.metrics import cllr, least_cllr
from stylotree.likelihood.shipped_tests import joined, rows_of
from stylotree.likelihood.verdict import NONE_OF_THESE
from stylotree.style.pretrained import ROBERTA
from stylotree.training.folds import Folds
from stylotree.training.library import Library
from stylotree.training.pool_files import shipped_pools
from stylotree.training.pools import FOLDS
from stylotree.training.simulation import Asked, Case, Cast, Role
from stylotree.training.store import open_store
from stylotree.training.testing import judged

KNOWN_TEXTS, REFERENCE, OUTSIDERS, MOST_CASES, RESAMPLINGS = 3, 15, 12, 30, 100
FIRST_ELEVEN = ["blogs", "essays", "novels", "lists", "reviews", "mail", "fanfic", "chat", "columns", "specs", "usenet"]


def open_folds(store, data, inputs=(ALL_INPUTS, PARSED, UNPARSED)):
    return Folds(Library({pool.name: pool for pool in shipped_pools(data, store)}, store, ROBERTA), inputs=inputs)


def ends(cast, writer, backwards=False):
    """Known texts come from one end of a writer's work, and the questioned ones from the other."""
    early, late = cast.ends(writer, KNOWN_TEXTS, backwards)
    return [[(cast.middling(one),) for one in own] for own in (early, late[-2:])]


def standard_cases(cast, candidates, most=None):
    """Each writer is a candidate once. Where a pool is short of texts, the candidates have fewer."""
    draw, both_ways = random.Random(0), [{w: ends(cast, w, way) for w in cast.writers} for way in (False, True)]
    amounts = {writer: len(known) for writer, (known, _) in both_ways[0].items()}
    enough = sorted(amounts.values(), reverse=True)[: max(5, candidates)][-1]
    eligible = [writer for writer, amount in amounts.items() if amount >= enough]
    order, cases = draw.sample(eligible, len(eligible)), []
    for first in range(0, len(order) - candidates + 1, candidates)[:most]:
        # The encoder has read too few texts at the late end for them to be the known ones.
        chosen, sides = order[first : first + candidates], both_ways[0 if cast.is_encoded else len(cases) % 2]
        rest = [writer for writer in cast.writers if writer not in chosen]
        found = [(text, n, Role.OWN) for n, writer in enumerate(chosen) for text in sides[writer][1]]
        outsiders = draw.sample(rest, min(len(rest), max(OUTSIDERS, candidates)))
        found += [(sides[writer][1][-1], n % candidates, Role.OUTSIDER) for n, writer in enumerate(outsiders)]
        asked = [Asked(n, writer, role) for n, (_, writer, role) in enumerate(found)]
        texts, known = [text for text, _, _ in found], [sides[writer][0] for writer in chosen]
        cases.append(Case(cast.pool.name, known, candidates, texts, asked, cast.is_encoded))
    return cases if len(cast.writers) > candidates else []


def results(folds, fold, casts, make, inputs, kinds_differ=None):
    """A row for each text of the cases that `make` draws from each cast."""
    engine, tables = folds.engine(fold), []
    for cast, cases in ((cast, make(cast)) for cast in casts):
        if cases:
            trials = folds.scored(cast.pool, cases, fold)
            weighed = trials.weighed(engine.calibration, inputs)
            found = judged(engine, trials, weighed, inputs, kinds_differ)._asdict()
            tables.append(found | {name: trials.about[name] for name in ("pool", "role", "suspect")})
    return tables


def figures(table):
    is_own, ratios, verdict = table["role"] == Role.OWN, table["log10_lr"], table["verdict"]
    return {
        "AUC": roc_auc_score(is_own, ratios),
        "Cllr": cllr(ratios, is_own),
        "±": half_interval(table, lambda own: cllr(own["log10_lr"], own["role"] == Role.OWN)),
        "Least Cllr": least_cllr(ratios, is_own),
        "Named rightly": np.mean(verdict[is_own] == 0),
        "Named wrongly": np.mean(verdict[is_own] > 0),
        "Wrongly “none”": np.mean(verdict[is_own] == NONE_OF_THESE),
        "Outsiders named": np.mean(verdict[~is_own] >= 0),
        "Outsiders “none”": np.mean(verdict[~is_own] == NONE_OF_THESE),
        "Wrongly ≥ 100": np.mean(ratios[~is_own] >= 2),
    }


def half_interval(table, measure):
    """Of a 95% interval, with the suspects resampled."""
    draw, rows = random.Random(0), [np.flatnonzero(table["suspect"] == one) for one in np.unique(table["suspect"])]
    samples = (np.concatenate(draw.choices(rows, k=len(rows))) for _ in range(RESAMPLINGS))
    return 1.96 * np.std([measure(rows_of(table, sample)) for sample in samples])


def by_pool(tables):
    every = joined(tables)
    return {name: figures(rows_of(every, every["pool"] == name)) for name in dict.fromkeys(every["pool"].tolist())}


def print_table(title, found, each=True):
    def show(name, row):
        print_row(name, *(format(value, ".3f" if n < 4 else ".1%") for n, value in enumerate(row.values())))

    def mean(rows):
        row = {name: np.mean([own[name] for own in rows]) for name in rows[0]}
        return row | {"±": np.sqrt(np.sum([own["±"] ** 2 for own in rows])) / len(rows)}

    print_row(title, *next(iter(found.values())), header=True)
    for name, row in found.items() if each else ():
        show(name, row)
    show("Mean", mean(list(found.values())))
    if len(eleven := [row for name, row in found.items() if name in FIRST_ELEVEN]) > 1:
        show("The first eleven", mean(eleven))
    for measure in ("Cllr", "Outsiders named"):
        worst = max(found, key=lambda name: found[name][measure])
        show(f"Worst in {measure}: {worst}", found[worst])
    print()


def left_out(folds, fold, language="en", across=False):
    pools = [p for p in folds.library.pools.values() if (p.fold, p.language, bool(p.kinds)) == (fold, language, across)]
    return [Cast(pool, list(range(len(pool.writers)))) for pool in pools]


def shipped(folds, fold, language="en"):
    cells = [cell for cell in folds.tested_in(fold) if cell.design(fold) == "shipped"]
    return [cell.cast for cell in cells if cell.cast.pool.language == language]


def compare(folds, chosen, title, casts_of, candidates, each, kinds_differ=None):
    """On all the writers without the encoder, and on those whom it has read, with it and without."""

    def table(inputs, is_encoded):
        found = []
        for fold in chosen:
            casts = [cast.encoded if is_encoded else cast for cast in casts_of(fold)]
            most = None if candidates == 1 else MOST_CASES // (3 if len(casts) > 10 else 1)
            found += results(
                folds,
                fold,
                filter(None, casts),
                lambda own, most=most: standard_cases(own, candidates, most),
                inputs,
                kinds_differ,
            )
        return found

    for about, inputs, is_encoded in (
        ("no encoder", PARSED, 0),
        ("encoded writers", ALL_INPUTS, 1),
        ("the same without it", PARSED, 1),
    ):
        if tables := table(inputs, is_encoded):
            print_table(f"{title}, {about}", by_pool(tables), each and not is_encoded)


def unseen(folds, chosen, each):
    for candidates in (1, 3):
        compare(
            folds, chosen, f"Left out, {candidates} candidate(s)", lambda fold: left_out(folds, fold), candidates, each
        )


def known(folds, chosen, each):
    for candidates in (1, 3):
        compare(
            folds, chosen, f"Shipped, {candidates} candidate(s)", lambda fold: shipped(folds, fold), candidates, each
        )


def across(folds, chosen, each):
    for candidates, option, stated in ((3, "no option", None), (3, "--different-kinds", True), (1, "no option", None)):
        title = f"Across kinds, {candidates} candidate(s), {option}"
        compare(folds, chosen, title, lambda fold: left_out(folds, fold, across=True), candidates, each, stated)


def reference(folds, chosen, each):
    """One candidate alone, and with writers of their own kind or of another. Each of 16 writers has the other 15."""

    def right(cast):
        return standard_cases(cast, min(REFERENCE + 1, len(cast.writers) // 2), 2)

    def alone(case):
        """Each candidate with the texts that are asked of them."""
        for n, known in enumerate(case.writers):
            asked = [one for one in case.asked if one.writer == n]
            texts = [case.questioned[one.text] for one in asked]
            yield Case(case.pool, [known], 1, texts, [Asked(k, 0, one.role) for k, one in enumerate(asked)])

    def lone(cast):
        return [one for case in right(cast) for one in alone(case)]

    def wrong(cast):
        others = [
            p for p in folds.library.pools.values() if p.language == "en" and not p.kinds and p.fold != cast.pool.fold
        ]
        draw, cases = random.Random(cast.pool.name), []
        for case in lone(cast)[:16]:
            pool = draw.choice(others)
            strangers = Cast(pool, pool.writers_in(cast.pool.fold)[:REFERENCE])
            cases.append(replace(case, writers=[*case.writers, *(ends(strangers, w)[0] for w in strangers.writers)]))
        return cases

    makes = {
        "No reference": lone,
        "Of the right kind": right,
        "No reference, on the cases of the next": lambda cast: lone(cast)[:16],
        "Of a wrong kind": wrong,
    }
    for title, make in makes.items():
        tables = [one for fold in chosen for one in results(folds, fold, left_out(folds, fold), make, PARSED)]
        print_table(title, by_pool(tables), each=False)


def languages(folds, chosen, each):
    for title, casts_of in (("left out", left_out), ("shipped", shipped)):
        for candidates in (1, 3):
            tables = [
                one
                for fold in chosen
                for language in ("de", "es")
                for one in results(
                    folds,
                    fold,
                    casts_of(folds, fold, language),
                    lambda cast, n=candidates: standard_cases(cast, n, 200 // n**2),
                    UNPARSED,
                )
            ]
            print_table(f"German and Spanish, {title}, {candidates} candidate(s)", by_pool(tables), each)


QUESTIONS = {question.__name__: question for question in (unseen, known, across, reference, languages)}


def main():
    parser = arguments(__doc__)
    parser.add_argument("--fold", type=int, choices=range(FOLDS), help="fit and test only this one")
    parser.add_argument("--only", nargs="+", choices=QUESTIONS, default=list(QUESTIONS), help="run only these")
    parser.add_argument("--brief", action="store_true", help="print the means and the worst, and not each genre")
    options = parser.parse_args()
    with open_store(options.cache) as store:
        folds = open_folds(store, options.data)
        for name in options.only:
            QUESTIONS[name](folds, range(FOLDS) if options.fold is None else [options.fold], not options.brief)


if __name__ == "__main__":
    main()
