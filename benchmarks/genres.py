"""The whole fit again with each genre left out, tested on that genre; and the shipped model on writers outside its fit.

Every candidate has three known texts of up to 450 words. News is never in a fit.
"""

import random
from dataclasses import replace

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.corpora import Corpora, arguments, print_row
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import silent
from stylotree.likelihood.card import CARD_FILE, read_card, write_card
from stylotree.likelihood.fitting import Fitting
from stylotree.likelihood.metrics import cllr
from stylotree.likelihood.pools import Pool
from stylotree.likelihood.simulation import Case, Excerpt, Kind, Questioned
from stylotree.likelihood.verdict import NONE_OF_THESE, decide
from stylotree.likelihood.weights import load_engine, model_digest, save_engine
from stylotree.style.pretrained import ROBERTA
from stylotree.workflow.pools import library_of
from stylotree.workflow.training import shipped_pools

WORDS, KNOWN_TEXTS, CASES, OUTSIDERS, MAX_WRITERS = 450, 3, 200, 8, 150
ROW = np.dtype([("writer", int), ("kind", int), ("suspect", int), ("ratio", float), ("verdict", int)])


def news(corpora):
    by_author = {}
    for author, text in corpora.known("ccat50")[::6]:
        by_author.setdefault(author, []).append(text)
    return Pool("news", "news", [corpora.trees(texts) for texts in by_author.values()])


def standard_cases(pool, writers, strangers, candidates, reference=None):
    """Known texts come from one end of a writer's work, and the questioned one from the other."""
    draw, cases = random.Random(0), []

    def ends(source, writer):
        texts = [(Excerpt(source.name, writer, n, WORDS),) for n in range(len(source.writers[writer]))]
        texts = texts[:: (-1) ** (len(cases) // 2)]
        return draw.sample(texts[: max(KNOWN_TEXTS, len(texts) // 3)], min(KNOWN_TEXTS, len(texts))), texts[-1]

    eligible = [writer for writer in writers if len(pool.writers[writer]) > KNOWN_TEXTS]
    for number in range(CASES * (len(eligible) >= candidates)):
        chosen = [eligible[number % len(eligible)]]
        chosen += draw.sample([writer for writer in eligible if writer not in chosen], candidates - 1)
        known, own = zip(*(ends(pool, writer) for writer in chosen), strict=True)
        rest, stranger = [writer for writer in writers if writer not in chosen], draw.choice(strangers)
        others = draw.sample(rest, min(OUTSIDERS, len(rest)))
        foreign = ends(stranger, draw.choice(list(stranger.parts["test"].texts)))[1]
        questioned = [
            *(Questioned(text, Kind.OWN, n) for n, text in enumerate(own)),
            *(Questioned(ends(pool, w)[1], Kind.OUTSIDER, n % candidates) for n, w in enumerate(others)),
            Questioned(foreign, Kind.OUTSIDER_OF_ANOTHER_GENRE, 0),
        ]
        source = reference and reference[number % len(reference)]
        extra = [ends(source, writer)[0] for writer in list(source.parts["test"].texts)[:19]] if source else []
        cases.append(Case(pool.name, [*known, *extra], candidates, questioned, has_encoder=candidates == 1))
    return cases


def judged(library, engine, cases):
    rows = []
    embedding = engine.embeddings["en"]
    alone = [replace(case, writers=case.writers[: case.candidates]) for case in cases]
    scored = list(library.scores(cases, embedding))
    without = library.scores(alone, embedding) if alone != cases else scored
    for case, given, bare in zip(cases, scored, without, strict=True):
        scores = given if given.has_relevant_reference else bare
        ratios = engine.ratios(scores, case.space).log10_lr
        for one, own, verdict in zip(case.questioned, ratios, decide(ratios, case.candidates), strict=True):
            rows.append(
                (case.writers[one.candidate][0][0].writer, one.kind, one.candidate, own[one.candidate], verdict)
            )
    return np.array(rows, ROW)


def ratio_figures(rows):
    rows = rows[rows["kind"] != Kind.OUTSIDER_OF_ANOTHER_GENRE]
    same = rows["kind"] == Kind.OWN
    return [roc_auc_score(same, rows["ratio"]), cllr(rows["ratio"], same)]


def cllr_interval(rows):
    """Half its width, with the suspects resampled."""
    by_writer, draw = [rows[rows["writer"] == writer] for writer in np.unique(rows["writer"])], random.Random(0)
    costs = [ratio_figures(np.concatenate(draw.choices(by_writer, k=len(by_writer))))[1] for _ in range(100)]
    return 1.96 * np.std(costs)


def figures(library, engine, pool, pools):
    shipped = load_engine(shipped_engine())
    strangers = [other for other in pools if other is not pool]
    writers = list(range(len(pool.writers)))[:MAX_WRITERS]
    one, three = (judged(library, engine, standard_cases(pool, writers, strangers, size)) for size in (1, 3))
    irrelevant = judged(library, engine, standard_cases(pool, writers, strangers, 3, strangers)[: CASES // 8])
    own, outsiders = (three[three["kind"] == kind] for kind in (Kind.OWN, Kind.OUTSIDER))
    both, tested = np.concatenate([one, three]), list(pool.parts["test"].texts)
    inside = judged(library, shipped, standard_cases(pool, tested, strangers, 1)) if pool in pools else None
    return {
        "One: AUC": ratio_figures(one)[0],
        "Cllr": ratio_figures(one)[1],
        "±": cllr_interval(one),
        "Three: Cllr": ratio_figures(three)[1],
        "Named rightly": np.mean(own["verdict"] == own["suspect"]),
        "Named wrongly": np.mean((own["verdict"] >= 0) & (own["verdict"] != own["suspect"])),
        "Outsiders named": np.mean(outsiders["verdict"] >= 0),
        "With an irrelevant reference": np.mean(irrelevant[irrelevant["kind"] == Kind.OUTSIDER]["verdict"] >= 0),
        "“None”: outsiders": np.mean(outsiders["verdict"] == NONE_OF_THESE),
        "“None”: candidates": np.mean(own["verdict"] == NONE_OF_THESE),
        "Wrongly ≥ 100": np.mean(both[both["kind"] == Kind.OUTSIDER]["ratio"] >= 2),
        "Other genre named": np.mean(both[both["kind"] == Kind.OUTSIDER_OF_ANOTHER_GENRE]["verdict"] >= 0),
        "Genre shipped: Cllr": np.nan if inside is None or not len(inside) else ratio_figures(inside)[1],
    }


def print_figures(name, found):
    is_share = [not ("Cllr" in title or "AUC" in title or title == "±") for title in found]
    cells = zip(found.values(), is_share, strict=True)
    print_row(name, *("" if np.isnan(value) else format(value, ".1%" if share else ".3f") for value, share in cells))


def each_left_out(corpora):
    """Each genre's pool with an engine that has never seen it. A cache keeps the engines, to resume."""
    pools = [pool for pool in shipped_pools(corpora.folder, corpora.cache) if pool.language == "en"]
    tested = [*pools, news(corpora)]
    library = library_of(tested, corpora.cache, ROBERTA, silent)
    fitting = Fitting(library, pools)
    for pool in tested:
        folder = corpora.case(f"without {pool.name} {model_digest(shipped_engine())[:8]}")
        if pool not in pools:
            engine = load_engine(shipped_engine())
        elif folder and (folder / CARD_FILE).is_file():
            engine = load_engine(folder)
        else:
            engine = fitting.engine(without=pool.name)
            if folder:
                save_engine(folder, engine)
                write_card(folder, read_card(shipped_engine()))
        yield library, engine, pool, pools


def main():
    options, table = arguments(__doc__).parse_args(), []
    for library, engine, pool, pools in each_left_out(Corpora(options.data, options.cache)):
        table.append(figures(library, engine, pool, pools))
        if len(table) == 1:
            print_row("Genre left out", *table[0], header=True)
        print_figures(pool.title[0].upper() + pool.title[1:], table[-1])
    print_figures("Mean", {title: np.nanmean([row[title] for row in table]) for title in table[0]})


if __name__ == "__main__":
    main()
