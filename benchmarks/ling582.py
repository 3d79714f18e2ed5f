"""LING 582's short pairs: the verifier with its head retrained, the described hybrid, and always "different"."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold

from benchmarks.corpora import Corpora, arguments, print_row
from stylotree.verification.admission import objection
from stylotree.verification.card import read_card
from stylotree.verification.head import fit_head
from stylotree.verification.hybrid_training import split
from stylotree.verification.pairs import read_pairs
from stylotree.verification.siamese import Frame
from stylotree.verification.training import embed_pairs
from stylotree.verification.verifier import SiameseJudge
from stylotree.workflow.parses import CaseEncodings
from stylotree.workflow.verification import SHIPPED_MODEL


def macro_f1(truth, answers):
    return f1_score(truth, answers, average="macro")


def retrained(judge, texts, same, training, test):
    """Scores and answers for the test pairs. The centre, the head and the threshold come from the training pairs."""
    model = judge.weights.model
    centre = np.mean([judge.reader.read(text).vector for row in training for text in texts[row]], axis=0)
    pairs = embed_pairs(texts, model, judge.reader, Frame(centre))
    scores = replace(model, head=fit_head([(pairs.similarities[training], same[training])], model.head)).scores(pairs)
    candidates = np.quantile(scores[training], np.linspace(0.5, 0.95, 19))
    threshold = max(candidates, key=lambda value: macro_f1(same[training], scores[training] > value))
    return scores[test], scores[test] > threshold


def main():
    parser = arguments(__doc__)
    parser.add_argument("--hybrid", type=Path, help="a folder from `train-verifier --train hybrid` on the same file")
    options = parser.parse_args()
    corpora = Corpora(options.data, options.cache)
    pairs = read_pairs(options.data / "ling582" / "train.csv")
    same = np.array([pair.same_author for pair in pairs])
    refused = np.array([objection([("first", pair.first)], ("second", pair.second)) is not None for pair in pairs])
    sides = [corpora.trees([getattr(pair, side) for pair in pairs]) for side in ("first", "second")]
    texts, judge = list(zip(*sides, strict=True)), SiameseJudge(SHIPPED_MODEL, CaseEncodings(corpora.cache))
    judge.reader = RememberingReader(judge.reader)

    def report(name, rows, scores, answers):
        answers = np.where(refused[rows], ~same[rows], answers)  # a refused pair counts as wrong
        accuracy, area = np.mean(answers == same[rows]), roc_auc_score(same[rows], scores)
        print_row(name, len(rows), f"{macro_f1(same[rows], answers):.3f}", f"{accuracy:.3f}", f"{area:.3f}")

    print_row("Model", "Pairs", "Macro-F1", "Accuracy", "AUC", header=True)
    folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(same, same))
    outcomes = zip(*(retrained(judge, texts, same, *fold) for fold in folds), strict=True)
    report(
        "Default, head retrained in 5 folds",
        np.concatenate([test for _, test in folds]),
        *map(np.concatenate, outcomes),
    )
    print_row(
        'Always "different"', len(same), f"{macro_f1(same, np.zeros_like(same)):.3f}", f"{1 - same.mean():.3f}", 0.5
    )
    if options.hybrid:
        training, test = (np.array([pairs.index(pair) for pair in part]) for part in split(pairs))
        report("Default, on the hybrid's split", test, *retrained(judge, texts, same, training, test))
        measured = read_card(options.hybrid).measured
        print_row("The described hybrid", len(test), f"{measured['macro-F1']:.3f}", f"{measured['accuracy']:.3f}", "")
    print(f"\nRefused, and counted as wrong: {refused.sum()} pairs.")


class RememberingReader:
    def __init__(self, reader):
        self.read = cache(reader.read)


if __name__ == "__main__":
    main()
