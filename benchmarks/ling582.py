"""LING 582's short pairs, on the hybrid's split: a trained head, the joined-pair hybrid, and always "different"."""

import csv
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from benchmarks.corpora import Corpora, arguments, print_row
from stylotree import verify
from stylotree.likelihood.card import read_card
from stylotree.published.hybrid_training import split
from stylotree.published.pairs import SEPARATOR, read_pairs
from stylotree.workflow.training import train_verifier


def trained(pairs, scratch, cache):
    with (scratch / "training.csv").open("w", newline="", encoding="utf-8") as file:
        rows = ((f"{pair.first} {SEPARATOR} {pair.second}", int(pair.same_author)) for pair in pairs)
        csv.writer(file).writerows([("TEXT", "LABEL"), *rows])
    train_verifier([scratch / "training.csv"], scratch / "model", "head", cache=cache)
    return scratch / "model"


def log10_ratios(pairs, model, folder, **options):
    """NaN for a pair that gets no ratio."""
    for number, pair in enumerate(pairs):
        (folder / str(number)).mkdir(parents=True)
        for name, text in (("known.txt", pair.first), ("unknown.txt", pair.second)):
            (folder / str(number) / name).write_text(text, encoding="utf-8")
    found = {result.name: result.log10_lr for result in verify(problems=folder, model=model, **options).results}
    return np.array([found[str(number)] for number in range(len(pairs))], dtype=float)


def main():
    parser = arguments(__doc__, "pairs to train on, and to test", encoder=True)
    parser.add_argument("--hybrid", type=Path, help="a folder from `train-verifier --train hybrid` on the same file")
    options = parser.parse_args()
    corpora = Corpora.of(options)
    training, test = map(corpora.some, split(read_pairs(options.data / "ling582" / "train.csv")))
    with tempfile.TemporaryDirectory() as scratch:
        model, shared = trained(training, Path(scratch), options.cache), {"case": corpora.case("ling582")}
        ratios = log10_ratios(test, model, Path(scratch) / "problems", encoder=options.encoder, **shared)
    same, refused = np.array([pair.same_author for pair in test]), np.isnan(ratios)

    def report(name, answers, scores):
        figures = f1_score(same, answers, average="macro"), np.mean(answers == same), roc_auc_score(same, scores)
        print_row(name, len(test), *(f"{figure:.3f}" for figure in figures))

    print_row("Model", "Pairs", "Macro-F1", "Accuracy", "AUC", header=True)
    report("Default, head trained: a ratio above 1", np.where(refused, ~same, ratios > 0), np.nan_to_num(ratios))
    report('Always "different"', np.zeros_like(same), np.zeros(len(same)))
    if options.hybrid:
        measured = read_card(options.hybrid).measured
        print_row("The joined-pair hybrid", len(test), f"{measured['macro-F1']:.3f}", f"{measured['accuracy']:.3f}", "")
    print(f"\nRefused, and counted as wrong: {refused.sum()} pairs.")


if __name__ == "__main__":
    main()
