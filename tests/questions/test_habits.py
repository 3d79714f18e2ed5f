"""The one picker of habits."""

import re

import numpy as np
import pytest

from builders import invented_prose
from stylotree.features import presets
from stylotree.features.counts import family_of
from stylotree.parsing.no_parser import NoParser
from stylotree.questions.habits import Habits
from stylotree.style.reading import read

KNOWN, QUESTIONED, REST = np.array([0, 1]), np.array([2]), np.array([3, 4, 5])


def habits_of(texts, has_readings=False):
    parses = list(NoParser().parse(texts))
    return Habits(parses, read(parses) if has_readings else None), parses


def invented(seed, questioned_by):
    writers = [seed, seed, questioned_by, seed + 50, seed + 51, seed + 52]
    return habits_of([invented_prose(w, n, 90 if n == 0 else 20) for n, w in enumerate(writers)], seed % 2)


def recounted(habits, parses, habit):
    """Text by text, as the concordance would show them."""
    counts = np.array([habits.query(habit.key).count(text) for text in parses])
    return [1000 * counts[side].sum() / habits.words[side].sum() for side in (KNOWN, QUESTIONED, REST)]


@pytest.mark.parametrize("seed", range(6))
def test_a_habit_that_differs_has_its_sides_on_either_side_of_the_usual_rate(seed):
    habits, parses = invented(seed, questioned_by=seed + 20)
    found = habits.differing(KNOWN, QUESTIONED, 8, REST)
    assert len({habit.description.reading for habit in found}) == len(found) > 2
    for habit in found:
        known, questioned, usual = rates = recounted(habits, parses, habit)
        assert [habit.known_rate, habit.questioned_rate, habit.usual_rate] == pytest.approx(rates, abs=0.006)
        assert habit.differs and min(known, questioned) < usual < max(known, questioned)
        assert habit.row["Use"] == f"high in the {'known' if known > questioned else 'questioned'} only"


@pytest.mark.parametrize("seed", range(6))
def test_a_shared_habit_is_well_above_the_usual_rate_on_both_sides(seed):
    habits, parses = invented(seed, questioned_by=seed)
    found = habits.shared([KNOWN, QUESTIONED], 8, REST)
    assert len(found) > 2
    for habit in found:
        known, questioned, usual = rates = recounted(habits, parses, habit)
        assert [habit.known_rate, habit.questioned_rate, habit.usual_rate] == pytest.approx(rates, abs=0.006)
        assert (habit.is_shared, habit.row["Use"], min(known, questioned) > 1.5 * usual) == (True, "high in both", True)


def test_the_rates_of_hand_built_texts():
    habits, _ = habits_of([f"we painted {word} gate today " * 20 for word in ("the", "this")])
    found = habits.differing(np.array([0]), np.array([1]), 2)
    assert {(h.description.notation, h.known_rate, h.questioned_rate) for h in found} == {
        ("the", 200, 0),
        ("this", 0, 200),
    }


def test_no_habit_follows_the_subject():
    text = invented_prose(0, 0, 30)
    habits, _ = habits_of([text, re.sub("gate|ladder|boxes|shed|chairs|fence", "zebra", text)])
    assert habits.differing(np.array([0]), np.array([1]), 8) == []
    habits, _ = invented(0, questioned_by=1)
    keys = np.array([habit.key for habit in habits.differing(KNOWN, QUESTIONED, 40)], np.uint64)
    assert {presets.FAMILIES[n] for n in family_of(keys)}.isdisjoint([presets.SINGLE_WORDS, presets.WORD_PAIRS])
