import random
from functools import cache
from itertools import combinations, product

import pytest

from builders import Writer, invented_prose
from stylotree.training.accidents import _KINDS, accident
from stylotree.training.pools import MIN_WRITERS, Pool
from stylotree.training.simulation import Cast, Role, simulate


@cache
def pool(name, size):
    draw, texts = random.Random(size), [Writer(seed).write(20) for seed in range(12)]
    return Pool(name, name, [draw.sample(texts, draw.choice([2, 2, 3, 5, 12])) for _ in range(size)])


@pytest.fixture(scope="module", params=[(MIN_WRITERS, 1), (36, 3), (150, 2)], ids=str)
def drawn(request):
    size, fold = request.param
    cast = Cast.of(pool("own", size), fold, [pool("other", 50)])
    return cast, simulate(cast, 100, 300, "seed")


def people(texts):
    return {excerpt[:2] for text in texts for excerpt in text}


def test_a_questioned_text_is_never_a_known_one(drawn):
    for case in drawn[1]:
        known = [excerpt[:3] for own in case.writers for text in own for excerpt in text]
        assert len(set(known)) == len(known)
        assert not {excerpt[:3] for text in case.questioned for excerpt in text} & set(known)


def test_each_label_is_true(drawn):
    cast, cases = drawn
    for case in cases:
        assert all(len(people(own)) == 1 for own in case.writers)
        for one, other in combinations(range(len(case.writers)), 2):
            # A reference with no authors may hold several texts by one writer.
            assert people(case.writers[one]) != people(case.writers[other]) or one >= case.candidates
        assert {excerpt.writer for excerpt in case.excerpts if excerpt.pool == "own"} <= set(cast.writers)
        assert {Role.OWN, Role.OUTSIDER} <= {one.role for one in case.asked} or not case.is_ordinary
        for one in case.asked:
            [author] = people([case.questioned[one.text]])
            assert one.writer < case.candidates <= len(case.writers)
            assert (people(case.writers[one.writer]) == {author}) == (one.role == Role.OWN)
            assert (author[0] == "other") == (one.role == Role.OUTSIDER_OF_ANOTHER_KIND)
            if one.role in (Role.OUTSIDER, Role.OUTSIDER_ON_THE_SUBJECT):
                assert all(author not in people(own) for own in case.writers)


def test_an_accident_is_shared_by_the_suspect_and_the_outsiders(drawn):
    cases = [case for case in drawn[1] if case.writers[0][0][0].accident is not None]
    assert cases
    for case in cases:
        asked = [(one.writer, case.questioned[one.text][0]) for one in case.asked]
        assert {(n, text.accident) for n, text in asked if text.pool == "own"} == {(0, case.writers[0][0][0].accident)}
        assert not case.is_ordinary


def test_a_case_with_the_encoder_holds_only_its_own_pools_texts_that_the_encoder_reads(drawn):
    cast, cases = drawn
    own = [one for case in cases if case.has_encoder for one in case.excerpts if one.pool == "own"]
    assert bool(own) == bool(cast.encoded)
    assert all(one.text in cast.pool.encoded_texts(one.writer) for one in own)


def test_across_kinds_a_candidate_is_known_from_one_kind_and_questioned_in_the_other():
    own = Pool("both", "", [[Writer(seed).write(20)] * 5 for seed in range(40)], kinds=[list("aabbb")] * 40)
    found = set()
    for case in simulate(Cast.of(own, 1, []), 50, 100, "seed"):
        known, questioned = (
            frozenset(own.kinds[one.writer][one.text] for text in texts for one in text)
            for texts in ([text for texts in case.writers[: case.candidates] for text in texts], case.questioned)
        )
        found.add((case.kinds_differ, "".join(known), "".join(questioned)))
    assert found == {(True, "a", "b"), (True, "b", "a")}


def test_the_cases_cover_what_users_bring_and_are_drawn_alike_each_time():
    cast = Cast.of(pool("own", 320), 1, [])
    cases = simulate(cast, 20, 400, "seed")
    assert cases[:20] == simulate(cast, 0, 20, "seed") != simulate(cast, 0, 20, "another")
    assert {1, 2, 3, 50} <= {case.candidates for case in cases}
    assert {len(case.writers) > case.candidates for case in cases} == {True, False}
    assert [len(case.writers) > 1 for case in cases] == [True] * 400 + [False] * 20
    assert {(case.has_encoder, case.has_parser) for case in cases} == set(product([False, True], repeat=2))


@pytest.mark.parametrize("seed", range(1, len(_KINDS) + 1))
def test_an_accident_changes_a_text_in_the_same_way_each_time(seed):
    text = invented_prose(0, 0) + ' He said "we will find it".'
    assert accident(seed)(text) == accident(seed)(text) != text
