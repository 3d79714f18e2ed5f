import random
from functools import cache
from itertools import combinations

import pytest

from builders import Writer, invented_prose
from stylotree.base.errors import StylotreeError
from stylotree.likelihood.accidents import _KINDS, accident
from stylotree.likelihood.pools import MIN_WRITERS, Pool
from stylotree.likelihood.simulation import Kind, simulate


@cache
def pool(name, size):
    draw, texts = random.Random(size), [Writer(seed).write(20) for seed in range(12)]
    return Pool(name, name, [draw.sample(texts, draw.choice([2, 2, 3, 5, 12])) for _ in range(size)])


@pytest.fixture(scope="module", params=[(MIN_WRITERS, "test"), (63, "calibration"), (150, "not tested")], ids=str)
def drawn(request):
    size, part = request.param
    writers = pool("own", size).parts[part]
    return writers, simulate(writers, [pool("other", 30).parts[part]], 400, "seed")


def people(texts):
    return {excerpt[:2] for text in texts for excerpt in text}


@pytest.mark.parametrize("size", [MIN_WRITERS, 25, 63, 700])
def test_no_writer_is_in_two_parts(size):
    parts = {part: set(writers.texts) for part, writers in pool("p", size).parts.items()}
    embedding, calibration, test = (parts[part] for part in ("embedding", "calibration", "test"))
    assert sorted([*embedding, *calibration, *test]) == list(range(size))
    assert not parts["not tested"] & test
    assert min(map(len, parts.values())) >= 5


def test_too_small_a_pool_is_explained():
    with pytest.raises(StylotreeError, match=f"Add more: it takes {MIN_WRITERS}"):
        pool("p", MIN_WRITERS - 1)


def test_a_questioned_text_is_never_a_known_one(drawn):
    for case in drawn[1]:
        known = [excerpt[:3] for own in case.writers for text in own for excerpt in text]
        assert len(set(known)) == len(known)
        assert not {excerpt[:3] for one in case.questioned for excerpt in one.text} & set(known)


def test_each_label_is_true(drawn):
    writers, cases = drawn
    for case in cases:
        assert all(len(people(own)) == 1 for own in case.writers)
        assert not any(people(one) & people(other) for one, other in combinations(case.writers, 2))
        assert {excerpt.writer for excerpt in case.excerpts if excerpt.pool == "own"} <= set(writers.texts)
        assert {Kind.OWN, Kind.OUTSIDER} <= {one.kind for one in case.questioned} or not case.is_ordinary
        for one in case.questioned:
            [author] = people([one.text])
            assert one.candidate < case.candidates <= len(case.writers)
            assert (people(case.writers[one.candidate]) == {author}) == (one.kind == Kind.OWN)
            assert (author[0] == "other") == (one.kind in (Kind.DISGUISED, Kind.OUTSIDER_OF_ANOTHER_GENRE))
            if one.kind in (Kind.OUTSIDER, Kind.OUTSIDER_ON_THE_SUBJECT):
                assert all(author not in people(own) for own in case.writers)


def test_an_accident_is_shared_by_the_suspect_and_the_outsiders(drawn):
    cases = [case for case in drawn[1] if case.writers[0][0][0].accident is not None]
    assert cases
    for case in cases:
        asked = [one for one in case.questioned if one.text[0].pool == "own"]
        assert {(one.candidate, one.text[0].accident) for one in asked} == {(0, case.writers[0][0][0].accident)}
        assert not case.is_ordinary


def test_the_cases_cover_what_users_bring_and_are_drawn_alike_each_time():
    writers = pool("own", 150).parts["not tested"]
    cases = simulate(writers, [], 400, "seed")
    assert cases[:20] == simulate(writers, [], 20, "seed") != simulate(writers, [], 20, "another")
    assert {1, 2, 3, 50} <= {case.candidates for case in cases}
    assert {len(case.writers) > case.candidates for case in cases} == {True, False}
    assert all(case.space or len(case.writers) > 1 for case in cases)
    assert all(case.candidates == 1 and case.has_parser for case in cases if case.has_encoder)


@pytest.mark.parametrize("seed", range(1, len(_KINDS) + 1))
def test_an_accident_changes_a_text_in_the_same_way_each_time(seed):
    text = invented_prose(0, 0) + ' He said "we will find it".'
    assert accident(seed)(text) == accident(seed)(text) != text
