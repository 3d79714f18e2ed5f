"""The quick ranking of many accounts."""

import numpy as np
import pytest

from builders import known_texts
from engines import shipped
from stylotree.likelihood.panel import grouping_of
from stylotree.style.embedding import COUNTED
from stylotree.style.likeness import Likeness, Portraits
from stylotree.style.reading import read


def portraits(texts, each=1, has_embedding=True):
    readings = read(texts)
    styles = shipped().embeddings["en"].embed(readings, COUNTED) if has_embedding else None
    return Portraits.of(readings, grouping_of(readings, np.arange(len(texts)) // each), styles, 3)


@pytest.fixture(scope="module", params=[True, False], ids=["embedded", "wording alone"])
def collection(request):
    writers, texts, _ = known_texts([2] * 30, habits=1.5)
    accounts = portraits(texts, 2, request.param)
    queries = portraits([writer.write() for writer in writers], 1, request.param)
    return accounts, Likeness(accounts, np.arange(20)), queries


def test_each_writer_comes_first_for_a_new_text_of_theirs(collection):
    _, likeness, queries = collection
    assert likeness.scores(likeness.probes(queries)).argmax(axis=1).tolist() == list(range(30))


def test_no_query_has_any_effect_on_another(collection):
    _, likeness, queries = collection
    together, alone = (likeness.scores(likeness.probes(own)) for own in (queries, queries.rows(slice(4, 5))))
    np.testing.assert_allclose(together[4], alone[0], atol=1e-3)


def test_two_accounts_have_one_score_whichever_is_the_query(collection):
    _, likeness, _ = collection
    scores = likeness.scores(likeness.of_accounts(every := np.arange(30)), every)
    np.testing.assert_allclose(scores, scores.T, atol=1e-3)


def test_a_trial_scores_an_account_as_a_search_does(collection):
    _, likeness, queries = collection
    own, probes = np.arange(20, 30), likeness.probes(queries.rows(slice(20, 30)))
    searched = likeness.scores(probes)[np.arange(10), own]
    np.testing.assert_allclose(likeness.between(probes, likeness.of_accounts(own), own), searched, atol=1e-3)


def test_portraits_can_be_cut_and_joined(collection):
    accounts = collection[0]
    again = Portraits.joined([accounts.rows(slice(0, 7)), accounts.rows(slice(7, 30))], 30)
    for name, array in vars(accounts).items():
        np.testing.assert_array_equal(getattr(again, name), array)
