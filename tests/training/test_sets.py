import random
from dataclasses import replace

import pytest

from builders import Writer
from stylotree.training.pools import Pool
from stylotree.training.sets import dealt, simulate_class, simulate_set
from stylotree.training.simulation import Cast, Excerpt, Role


@pytest.fixture(scope="module")
def cast():
    writers = [[Writer(seed).write(20)] * (2 + seed % 5) for seed in range(80)]
    pools = [Pool(name, name, writers) for name in ("notes", "cards")]
    return Cast.of(pools[0], 1, pools)


def assert_labels_are_true(case):
    for asked in case.asked:
        author, suspect = case.questioned[asked.text][0][:2], case.writers[asked.writer][0][0][:2]
        assert (author == suspect) == (asked.role == Role.OWN)
        assert case.writers[asked.writer] != [case.questioned[asked.text]]


def test_a_deal_has_every_writer_and_no_text_twice():
    works = [[Excerpt("pool", writer, n) for n in range(4)] for writer in range(8)]
    drawn = dealt(works, 20, random.Random(0))
    assert (len(set(drawn)), len({one.writer for one in drawn})) == (20, 8)


def test_a_simulated_set_uses_no_text_twice_and_its_labels_are_true(cast):
    cases = [simulate_set(cast, str(seed)) for seed in range(100)]
    for case in cases:
        assert len({text[0][:3] for text in case.questioned}) == case.anonymous == len(case.writers)
        assert_labels_are_true(case)
    assert {len({one.pool for one in case.excerpts}) for case in cases} == {1, 2}


def test_a_simulated_class_uses_no_text_twice_and_has_every_kind_of_hand(cast):
    hands = set()
    for case in (simulate_class(cast, str(seed)) for seed in range(100)):
        texts = [text[0][:3] for own in case.writers for text in own]
        assert len(set(texts)) == len(texts)
        assert_labels_are_true(case)
        students = [own[0][0].writer for own in case.writers[: case.candidates]]
        for [answer], student in zip(case.questioned, case.claimed, strict=True):
            hands.add((answer.writer == students[student], answer.writer in students))
    assert hands == {(True, True), (False, True), (False, False)}


def test_where_a_pool_has_assignments_a_class_answers_one_of_them(cast):
    cast, tasks = replace(cast, pool=replace(cast.pool, assignments=4)), set()
    for case in (simulate_class(cast, str(seed), has_task=True) for seed in range(60)):
        texts = [text[0][:3] for own in case.writers for text in own]
        assert len(set(texts)) == len(texts)
        assert_labels_are_true(case)
        honest = zip(case.questioned, case.writers, strict=False)
        answered = {answer.text for [answer], known in honest if answer.writer == known[0][0].writer}
        assert len(answered) <= 1 or case.has_encoder  # which skips the middle of a long series
        tasks |= answered
    assert len(tasks) >= 4
