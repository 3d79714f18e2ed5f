"""Drawing cases whose questioned texts are each other's context: anonymous sets, and classes. This holds their mix."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from stylotree.training.simulation import SHORT_LENGTHS, WHOLE, Asked, Case, Cast, Excerpt, Role, Text, pick

_SET_SIZES = {2: 3, 3: 8, 5: 12, 8: 14, 12: 17, 20: 28, 40: 12, 120: 6}
_SET_KINDS = {"any": 72, "one subject": 16, "two kinds": 12}
_ONE_ALL_OR_SOME = 10, 8, 82
"""The shares of sets by one writer, by as many writers as texts, and by any number of them."""
_LENGTHS = {(WHOLE,): 60, (SHORT_LENGTHS[3],): 12, (SHORT_LENGTHS[1],): 18, (WHOLE, *SHORT_LENGTHS[1:]): 10}
_PAIRS_ASKED = {Role.OWN: 15, Role.OUTSIDER: 25}
# A set weighs as much as its texts, up to this many, so that a few large ones do not decide everything.
_FULL_WEIGHT = 20
_STUDENTS = {3: 12, 4: 8, 6: 14, 9: 18, 15: 34, 30: 14}
_EARLIER_TEXTS = {1: 25, 2: 25, 3: 35, 6: 15}
_ANSWER_WORDS = {WHOLE: 70, SHORT_LENGTHS[4]: 15, SHORT_LENGTHS[3]: 15}
_DISHONEST = {0.1: 25, 0.25: 45, 0.5: 30}
_SHARES = {"encoder": 0.5, "by a classmate": 0.2, "one ghost": 0.4, "one subject": 0.25, "few hand in": 0.15}


def simulate_set(cast: Cast, seed: str) -> Case:
    """Where its writers have too few texts, a set is smaller than was drawn."""
    draw = random.Random(f"{seed} {cast.pool.name}")
    size, lengths, kind = pick(draw, _SET_SIZES), pick(draw, _LENGTHS), pick(draw, _SET_KINDS)
    count = draw.choices([1, size, draw.randint(1, size)], _ONE_ALL_OR_SOME)[0]
    works = [cast.work(writer) for writer in cast.writers]
    if kind == "one subject":
        first = draw.choice(cast.writers)
        works = [cast.work(writer) for writer in [first, *cast.nearest(first)][:count]]
    elif kind == "two kinds" and cast.strangers:
        strangers = draw.choice(cast.strangers)
        works = [*works[: max(count, len(strangers.writers))], *map(strangers.work, strangers.writers)]
    texts = dealt(draw.sample(works, min(count, len(works))), size, draw, is_even=draw.random() < 0.5)
    return set_of([(one._replace(words=draw.choice(lengths)),) for one in texts], cast.pool.name, draw)


def set_of(texts: list[Text], pool: str, draw: random.Random) -> Case:
    return Case(pool, [[text] for text in texts], len(texts), texts, _pairs(texts, 0, draw), anonymous=len(texts))


def dealt(works: Sequence[Sequence[Excerpt]], size: int, draw: random.Random, is_even: bool = True) -> list[Excerpt]:
    """One text from each writer, and the rest from writers drawn at random: alike, or the busy ones more often."""
    left, taken = [draw.sample(own, len(own)) for own in works], [1] * len(works)
    chosen = [own.pop() for own in left]
    while len(chosen) < size and any(left):
        shares = [(1 if is_even else count) if own else 0 for own, count in zip(left, taken, strict=True)]
        writer = draw.choices(range(len(left)), shares)[0]
        taken[writer] += 1
        chosen.append(left[writer].pop())
    return chosen


def simulate_class(cast: Cast, seed: str, has_task: bool = False) -> Case:
    """Earlier work and the answers come from opposite ends of a writer's work, unless the class was set one task."""
    draw = random.Random(f"{seed} {cast.pool.name}")
    has = {name: draw.random() < share for name, share in _SHARES.items()}
    cast = (has["encoder"] and cast.encoded) or cast
    backwards, earlier, words = draw.random() < 0.5, pick(draw, _EARLIER_TEXTS), pick(draw, _ANSWER_WORDS)
    if task := has_task and draw.randint(1, cast.pool.assignments):
        texts = max(task, min(earlier + 1, cast.pool.assignments))
        cast = replace(cast, writers=[writer for writer in cast.writers if len(cast.work(writer)) >= texts])
    size, first = min(pick(draw, _STUDENTS), 3 * len(cast.writers) // 4), draw.choice(cast.writers)
    nearby = [first, *cast.nearest(first)][: 2 * size if has["one subject"] else None]
    draw.shuffle(nearby)
    students, outsiders, dishonest = nearby[:size], nearby[size:], pick(draw, _DISHONEST)
    ends = {w: _around(cast.work(w), task, earlier) if task else cast.ends(w, earlier, backwards) for w in nearby}
    answers = [ends[writer][1].pop() for writer in students[: draw.randint(3, 5) if has["few hand in"] else size]]
    for number in (number for number in range(len(answers)) if draw.random() < dishonest):
        possible = outsiders if has["one ghost"] else draw.sample(outsiders, len(outsiders))
        if draw.random() < _SHARES["by a classmate"]:
            possible = [draw.choice([*students[:number], *students[number + 1 :]])]
        answers[number] = next((ends[writer][1].pop() for writer in possible if ends[writer][1]), answers[number])
    known: list[list[Text]] = [[(one,) for one in ends[writer][0]] for writer in students]
    return class_of(known, [(one._replace(words=words),) for one in answers], cast, draw)


def _around(work: list[Excerpt], task: int, earlier: int) -> tuple[list[Excerpt], list[Excerpt]]:
    """Some of the other texts; and last, after any that are left, the answer to that task, which counts from 1."""
    others = [*work[: task - 1], *work[task:]]
    return others[:earlier], [*others[earlier:], work[task - 1]]


def class_of(known: list[list[Text]], answers: list[Text], cast: Cast, draw: random.Random) -> Case:
    """The first students each hand in one of the answers."""
    students = [own[0][0].writer for own in known]
    asked = [
        Asked(n, students.index(text[0].writer), Role.OWN) if text[0].writer in students else Asked(n, n, Role.OUTSIDER)
        for n, text in enumerate(answers)
    ]
    return Case(
        cast.pool.name,
        [*known, *([text] for text in answers)],
        len(known),
        answers,
        [*asked, *_pairs(answers, len(known), draw)],
        cast.is_encoded,
        anonymous=len(answers),
        claimed=list(range(len(answers))),
    )


def _pairs(texts: Sequence[Text], first_writer: int, draw: random.Random) -> list[Asked]:
    """Some pairs by one writer and some by two, weighted to stand for them all."""
    pairs, asked = list(combinations(draw.sample(range(len(texts)), len(texts)), 2)), []
    for role, count in _PAIRS_ASKED.items():
        own = [(one, other) for one, other in pairs if (texts[one][0][:2] == texts[other][0][:2]) == (role == Role.OWN)]
        chosen = draw.sample(own, min(count, len(own)))
        weight = len(own) / len(pairs) / max(1, len(chosen)) * min(len(texts), _FULL_WEIGHT)
        asked += [Asked(one, first_writer + other, role, weight) for one, other in chosen]
    return asked
