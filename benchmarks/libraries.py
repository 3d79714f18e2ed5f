"""What a library's own routine would cost where the product has one of its own, on the same input."""

import subprocess
import sys
import timeit

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from benchmarks.corpora import Corpora, arguments, print_row
from stylotree.features.counts import family_of
from stylotree.style.classifier.corpus import Corpus
from stylotree.style.classifier.model import Model


def seconds(work):
    return min(timeit.repeat(work, number=1, repeat=3))


def importing(module):
    """Beyond what an attribution imports anyway."""
    program = f"import stylotree.workflow.api, time; t = time.time(); import {module}; print(time.time() - t)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


def main():
    options = arguments(__doc__, "texts").parse_args()
    corpora = Corpora.of(options)
    authors, texts = zip(*corpora.some(corpora.known("ccat50")), strict=True)
    corpus = Corpus.build(corpora.trees(texts), list(authors))
    scaling, family = Model.fit(corpus).scaling, family_of(corpus.vocabulary)
    parts = [corpus.counts.matrix[:, np.flatnonzero(family == number)] for number in np.unique(family)]
    fitted = [TfidfTransformer(sublinear_tf=True).fit(part) for part in parts]

    def by_family():
        columns = (corpus.counts.matrix[:, np.flatnonzero(family == number)] for number in np.unique(family))
        return sparse.hstack([tfidf.transform(own) for tfidf, own in zip(fitted, columns, strict=True)], format="csr")

    ours, theirs = seconds(lambda: scaling._weighted(corpus.counts)), seconds(by_family)
    print_row("Routine", "The library's cost", header=True)
    print_row("The classifier's tf-idf, by family", f"{theirs / ours:.1f} times as long ({theirs:.2f} s a pass)")
    for routine, module in (("Wilson's interval", "scipy.stats"), ("Precision and recall", "sklearn.metrics")):
        print_row(routine, f"{importing(module):.2f} s to import {module}, in every run")


if __name__ == "__main__":
    main()
