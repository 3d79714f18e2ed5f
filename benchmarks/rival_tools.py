"""Runs in the other tools' environment: ranks a problem's texts with one of them, and prints the leaders."""

import json
import sys
from pathlib import Path


def bitig_leaders(known, questioned, method):
    import bitig

    def corpus(texts):
        return bitig.Corpus([bitig.Document(str(number), text) for number, text in enumerate(texts)])

    features, classifier = {
        "delta": (bitig.MFWExtractor(n=1000), bitig.CosineDelta()),
        "svm": (bitig.MFWExtractor(n=1000), bitig.build_classifier("svm_linear")),
    }[method]
    rows = features.fit_transform(corpus(text for _, text in known)).X
    classifier.fit(rows, [author for author, _ in known])
    return list(classifier.predict(features.transform(corpus(questioned)).X))


def faststylometry_leaders(known, questioned, method):
    from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

    training, test = Corpus(), Corpus()
    for number, (author, text) in enumerate(known):
        training.add_book(author, str(number), text)
    for number, text in enumerate(questioned):
        test.add_book("?", f"{number:06}", text)
    for corpus in (training, test):
        corpus.tokenise(tokenise_remove_pronouns_en)
    distances = calculate_burrows_delta(training, test, vocab_size=500)
    return list(distances[sorted(distances.columns)].idxmin())


if __name__ == "__main__":
    tool, method, problem = sys.argv[1:]
    rank = {"bitig": bitig_leaders, "faststylometry": faststylometry_leaders}[tool]
    print(json.dumps(list(map(str, rank(*json.loads(Path(problem).read_text()), method)))))
