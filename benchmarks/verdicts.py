"""How often the verdict names the right author, the wrong one, or someone for an outsider's text."""

from collections import Counter

import numpy as np

from benchmarks.corpora import Corpora, arguments, print_row
from benchmarks.development import open_sets
from stylotree.attribution.fitted import Fitted
from stylotree.attribution.verdict import judge_all
from stylotree.evidence.canonical import words
from stylotree.locations import shipped_verifier
from stylotree.verification.weights import load_weights


def target_sets(corpora):
    yield "PAN19 en1–en3", [corpora.screened(f"pan19/en{number}") for number in (1, 2, 3)]
    yield "PAN12 B, D, J", [corpora.screened(f"pan12/{task}", "-open") for task in "ACI"]
    federalist = corpora.screened("federalist")
    yield "Federalist", [federalist]
    for candidate in sorted({author for author, _ in federalist.known})[1:]:
        yield f"Federalist without {candidate.title()}", [federalist.without(candidate)]


def outcomes(corpora, problem):
    known = zip((author for author, _ in problem.known), corpora.trees([t for _, t in problem.known]), strict=True)
    fitted = Fitted.fit(list(known), verifier=load_weights(shipped_verifier()))
    for (author, text), trees in zip(
        problem.questioned, corpora.trees([t for _, t in problem.questioned]), strict=True
    ):
        side = "candidate" if author else "outsider"
        yield side, "all"
        if not text:
            continue
        [result] = judge_all(fitted, [(trees, len(words(text)))])
        yield side, result.verdict if result.author is None else "right" if result.author == author else "wrong"
        if "another kind" in result.reason:
            yield side, "other kind"


def main():
    parser = arguments(__doc__)
    parser.add_argument("--development", action="store_true", help="run the sets that settings are chosen on")
    options = parser.parse_args()
    corpora = Corpora(options.data, options.cache)
    columns = {
        "Named rightly": ("candidate", "right"),
        "Named wrongly": ("candidate", "wrong"),
        "Wrongly “none of these”": ("candidate", "none-of-these"),
        "Taken for another kind": ("candidate", "other kind"),
        "Outsiders named": ("outsider", "wrong"),
        "Outsiders “none of these”": ("outsider", "none-of-these"),
    }
    print_row("Set", *columns, header=True)
    for name, problems in (open_sets if options.development else target_sets)(corpora):
        tally = Counter(outcome for problem in problems for outcome in outcomes(corpora, problem))
        shares = ((tally[side, outcome], tally[side, "all"]) for side, outcome in columns.values())
        print_row(name, *(f"{n} of {total} ({np.divide(n, total):.1%})" if total else "" for n, total in shares))


if __name__ == "__main__":
    main()
