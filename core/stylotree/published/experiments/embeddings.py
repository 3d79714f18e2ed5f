"""A baseline of Posadas-Durán and others (2025): doc2vec, trained on the known texts alone, under a linear SVM."""

import zlib
from collections.abc import Sequence

import numpy as np

from stylotree.base.arrays import Floats, Ints, unit
from stylotree.evidence.canonical import words

# gensim reads no further into a text, so a longer one goes in pieces.
_PIECE_WORDS = 10_000


def ranked_first(known: Sequence[str], author: Ints, tested: Sequence[str]) -> Ints:
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument
    from sklearn.svm import LinearSVC

    pieces = [TaggedDocument(piece, [number]) for number, text in enumerate(known) for piece in _pieces(text)]
    # One thread and a fixed hash make it repeatable.
    model = Doc2Vec(pieces, vector_size=100, dm=0, min_count=1, epochs=20, workers=1, seed=0, hashfxn=_steady_hash)

    def embed(texts: Sequence[str]) -> Floats:
        return unit(np.array([np.mean([model.infer_vector(piece) for piece in _pieces(t)], axis=0) for t in texts]))

    return np.asarray(LinearSVC(random_state=0).fit(embed(known), author).predict(embed(tested)))


def _pieces(text: str) -> list[list[str]]:
    found = words(text.lower()) or [""]
    return [found[start : start + _PIECE_WORDS] for start in range(0, len(found), _PIECE_WORDS)]


def _steady_hash(text: str) -> int:
    return zlib.crc32(text.encode())
