"""`verify` on pairs by writers that the model has never seen, beside cosine Delta."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

import stylotree
from benchmarks.corpora import Corpora, arguments, print_row, without_german, write_texts
from benchmarks.pair_sets import development_sets, english_sets, language_sets
from stylotree.base.arrays import unit
from stylotree.base.locations import shipped_engine
from stylotree.evidence.canonical import fold
from stylotree.likelihood.card import read_card, write_card
from stylotree.likelihood.metrics import cllr
from stylotree.likelihood.weights import load_engine, save_engine
from stylotree.style.delta import Delta

SETS = {"english": english_sets, "languages": language_sets, "development": development_sets}


def verified(corpora, pair_set, model, case_name):
    with tempfile.TemporaryDirectory() as scratch:
        problems = Path(scratch) / "problems"
        for number, pair in enumerate(pair_set.pairs):
            (problems / f"{number:04}").mkdir(parents=True)
            files = {f"known{n:02}": text for n, text in enumerate(pair.known)} | {"unknown": pair.questioned}
            for name, text in files.items():
                (problems / f"{number:04}" / f"{name}.txt").write_text(text, encoding="utf-8")
        return stylotree.verify(
            problems=problems,
            reference=write_texts(Path(scratch) / "reference", pair_set.reference) if pair_set.reference else None,
            model=model,
            parser=None if pair_set.language == "en" else "none",
            encoder=corpora.use_encoder if pair_set.language == "en" else None,
            case=corpora.case(case_name),
        ).results


def auc(same, scores):
    """A refused pair, whose score is NaN, ties with every other."""
    scored = ~np.isnan(scores)
    comparable = scored[same].mean() * scored[~same].mean()
    return comparable * roc_auc_score(same[scored], scores[scored]) + (1 - comparable) / 2


def delta_scores(pairs):
    """Standardised on the set's own texts, which is an advantage that `verify` does not get."""
    sides = [([fold(text) for text in pair.known], fold(pair.questioned)) for pair in pairs]
    delta = Delta(list({text: None for known, questioned in sides for text in [*known, questioned]}))
    return np.array(
        [unit(delta.z_scores(known).mean(axis=0)) @ unit(delta.z_scores([text])[0]) for known, text in sides]
    )


def measure(corpora, parts, model):
    parts = [replace(part, pairs=corpora.some(part.pairs)) for part in parts]
    pairs = [pair for part in parts for pair in part.pairs]
    results = [one for n, part in enumerate(parts) for one in verified(corpora, part, model, f"{part.name} {n}")]
    same, scores = np.array([pair.same for pair in pairs]), np.array([one.score for one in results], dtype=float)
    ratios = np.array([one.log10_lr or 0 for one in results])
    # Problems share known texts, so those that do are drawn together.
    writer = np.unique([pair.known[0] for pair in pairs], return_inverse=True)[1]
    draws = np.random.default_rng(0).integers(writer.max() + 1, size=(300, writer.max() + 1))
    resampled = (np.repeat(np.arange(len(same)), np.bincount(draw, minlength=len(draw))[writer]) for draw in draws)
    interval = np.quantile(
        [auc(same[rows], scores[rows]) for rows in resampled if len(set(same[rows])) == 2], [0.025, 0.975]
    )
    area, cost, baseline = auc(same, scores), cllr(ratios, same), auc(same, delta_scores(pairs))
    print_row(
        *(parts[0].name, len(pairs), f"{area:.3f}", "{:.2f} to {:.2f}".format(*interval), f"{cost:.3f}"),
        *(f"{np.mean([one.log10_lr is not None for one in results]):.1%}", f"{np.mean(ratios[~same] >= 2):.1%}"),
        *(f"{baseline:.3f}", f"{area / baseline:.2f}"),
    )
    return area, cost


def main():
    parser = arguments(__doc__, "pairs of each set", encoder=True)
    parser.add_argument("--sets", choices=SETS, default="english", help="settings are chosen on the last alone")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="of those sets, such as blog-pairs")
    parser.add_argument("--model", type=Path, default=shipped_engine())
    options = parser.parse_args()
    corpora = Corpora.of(options)
    titles = ("Pairs", "AUC", "95% interval", "Cllr", "With a ratio", "Wrongly ≥ 100", "Delta", "Ratio to Delta")
    print_row("Set", *titles, header=True)
    with tempfile.TemporaryDirectory() as scratch:
        model = options.model
        if options.sets == "languages":
            engine, model = load_engine(options.model), Path(scratch)
            save_engine(model, without_german(engine))
            write_card(model, read_card(options.model))
        chosen = (parts for parts in SETS[options.sets](corpora) if not options.only or parts[0].name in options.only)
        area, cost = np.mean([measure(corpora, parts, model) for parts in chosen], axis=0)
    print_row("Mean", "", f"{area:.3f}", "", f"{cost:.3f}", *[""] * 4)


if __name__ == "__main__":
    main()
