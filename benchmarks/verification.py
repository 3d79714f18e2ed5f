"""The default verifier on pairs by authors that it has never seen, beside cosine Delta and LambdaG."""

from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.corpora import Corpora, arguments, print_row
from benchmarks.pair_sets import development_sets, target_sets
from stylotree.arrays import unit
from stylotree.attribution.delta import Delta
from stylotree.features.layers import LabelledTrees
from stylotree.verification.admission import objection
from stylotree.verification.calibration import cllr
from stylotree.verification.verifier import load_verifier
from stylotree.workflow.parses import CaseEncodings
from stylotree.workflow.verification import SHIPPED_MODEL

LAMBDAG_TOKENS = 1500
LAMBDAG_REFERENCES = 5


def judge_all(corpora, pair_set, model):
    """None for a refused pair."""
    verifier = load_verifier(model, CaseEncodings(corpora.cache))
    if pair_set.reference:
        authors, texts = zip(*pair_set.reference, strict=True)
        verifier.use_reference(list(zip(authors, corpora.trees(texts), strict=True)))
    for pair in pair_set.pairs:
        if objection([("known", text) for text in pair.known], ("questioned", pair.questioned)):
            yield None
        else:
            *known, questioned = corpora.trees([*pair.known, pair.questioned])
            yield verifier.judge("pair", [("known", text) for text in known], questioned)


def auc(same, scores):
    """A refused pair, whose score is NaN, ties with every other."""
    scored = ~np.isnan(scores)
    comparable = scored[same].mean() * scored[~same].mean()
    return comparable * roc_auc_score(same[scored], scores[scored]) + (1 - comparable) / 2


def delta_scores(pairs):
    """Standardised on the set's own texts, which is an advantage that the verifier does not get."""
    delta = Delta(list({text: None for pair in pairs for text in [*pair.known, pair.questioned]}))
    return np.array(
        [unit(delta.z_scores(p.known).mean(axis=0)) @ unit(delta.z_scores([p.questioned])[0]) for p in pairs]
    )


def lambdag_scores(corpora, pairs):
    """On texts with content words masked, with the set's other known texts as its reference."""
    from lambdag import LambdaGMethod

    def masked(texts):
        sentences = []
        for trees in corpora.trees(texts):
            labels = LabelledTrees(trees).labels("Masked")
            starts = [start for start in trees.sentence_starts.tolist() if start < LAMBDAG_TOKENS / len(texts)]
            sentences += [" ".join(labels[n] for n in trees.sentence_range(k)) for k in range(len(starts))]
        return "\n".join(sentences)

    names = {}
    problems = []
    for pair in pairs:
        known = masked(pair.known)
        name = names.setdefault(known, str(len(names)))
        problems.append((known, name, masked([pair.questioned]), name))
    method = LambdaGMethod("tokens", 10, "kneser_ney", False, True, LAMBDAG_REFERENCES, "square_root", random_seed=0)
    return np.asarray(method.lambdag(problems, {name: [text] for text, name in names.items()}))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--development", action="store_true", help="run the sets that settings are chosen on")
    parser.add_argument("--model", type=Path, default=SHIPPED_MODEL)
    parser.add_argument("--lambdag-pairs", type=int, default=80, help="how many of each set that slow baseline gets")
    options = parser.parse_args()
    corpora, gains, by_lambdag = Corpora(options.data, options.cache), {}, {}
    titles = ("Pairs", "AUC", "95% interval", "Cllr", "Scored", "With a ratio", "Wrongly ≥ 100", "Delta")
    print_row("Set", *titles, "Ratio to Delta", "LambdaG (ours)", header=True)
    for pair_set in (development_sets if options.development else target_sets)(corpora):
        results = list(judge_all(corpora, pair_set, options.model))
        same = np.array([pair.same for pair in pair_set.pairs])
        scores = np.array([result.score if result else np.nan for result in results])
        ratios = np.array([result and result.log10_lr for result in results], dtype=float)
        draws = np.random.default_rng(0).integers(len(same), size=(300, len(same)))
        resampled = [auc(same[rows], scores[rows]) for rows in draws if len(set(same[rows])) == 2]
        delta = auc(same, delta_scores(pair_set.pairs))
        sample = np.sort(np.random.default_rng(0).permutation(len(same))[: options.lambdag_pairs])
        sampled = [pair_set.pairs[n] for n in sample]
        if sampled and repr(sampled) not in by_lambdag:
            by_lambdag[repr(sampled)] = auc(same[sample], lambdag_scores(corpora, sampled))
        print_row(
            pair_set.name,
            len(same),
            f"{auc(same, scores):.3f}",
            "{:.2f} to {:.2f}".format(*np.quantile(resampled, [0.025, 0.975])),
            f"{cllr(np.nan_to_num(ratios), same):.3f}",
            f"{np.mean(~np.isnan(scores)):.1%}",
            f"{np.mean(~np.isnan(ratios)):.1%}",
            f"{np.mean(ratios[~same] >= 2):.1%}",
            f"{delta:.3f}",
            f"{auc(same, scores) / delta:.2f}",
            f"{by_lambdag[repr(sampled)]:.3f} ({auc(same[sample], scores[sample]):.3f})" if sampled else "",
        )
        if not pair_set.reference:
            families = [share.family for share in next(filter(None, results)).families]
            parts = np.array([[s.contribution for s in r.families] if r else [np.nan] * len(families) for r in results])
            gains[pair_set.name] = [auc(same, scores) - auc(same, scores - part) for part in parts.T]
    print()
    print_row("AUC that a family adds", *gains, header=True)
    for family, *added in zip(families, *gains.values(), strict=True):
        print_row(family, *(f"{gain:+.3f}" for gain in added))


if __name__ == "__main__":
    main()
