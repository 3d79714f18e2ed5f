import random
from dataclasses import replace

import pytest

from builders import filler
from samples import FORMS, screened, text_of
from stylotree.evidence.checks.pair_screening import screened_pair
from stylotree.evidence.checks.screening import Screened
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content


def filled(form, seed):
    return "\n\n".join(line + filler([seed, n], 30) for n, line in enumerate(form))


def answers(form, seed):
    return " ".join(filler([seed, n], 30) for n in range(len(form)))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("second", [("A", "known"), ("B", "known"), ("R", "reference")])
def test_a_form_in_two_texts_goes_from_all(form, second):
    labelled = [text_of("A", filled(form, 1)), text_of(second[0], filled(form, 2), second[1]), text_of("C", filler(3))]
    seen = screened(labelled, [text_of(None, filled(form, 4), "disputed")])
    assert seen == [answers(form, 1), answers(form, 2), filler(3), answers(form, 4)]


@pytest.mark.parametrize("form", FORMS)
def test_a_disputed_text_loses_a_form_and_changes_no_known_text(form):
    alone = screened([text_of("A", filled(form, 1)), text_of("A", filler(3))])
    labelled = [text_of("A", filled(form, 1)), text_of("A", filler(3))]
    assert screened(labelled, [text_of(None, filled(form, 2), "disputed")]) == [*alone, answers(form, 2)]


def test_one_heading_in_all_of_a_writers_texts_goes():
    assert screened([text_of("A", f"Minutes\n{filler(n)}") for n in range(2)]) == [filler(0), filler(1)]


def test_a_line_that_was_put_back_stays():
    texts = [text_of("A", filled(FORMS[0], n)) for n in range(2)]
    screened(texts)
    first, second = texts[0].content.exclusions
    put_back = replace(texts[0].content, exclusions=(replace(first, put_back=True), second))
    again = [Screened(texts[0].document, put_back), Screened(texts[1].document, texts[1].content)]
    assert screened(again) == [f"Summary: {answers(FORMS[0], 0)}", answers(FORMS[0], 1)]
    assert screened_pair([put_back], texts[1].content).known == [put_back]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    "own",
    [
        ["lol", "ok", "Thanks", "Yes", "no idea", "brb", "What?", "try again", "Hi all"],
        ['"Go on."', '"Who is it?"', "“Not yet”", "— Never", "She nodded.", "He sighed."],
    ],
)
def test_a_writers_own_short_lines_stay(own, seed):
    draw = random.Random(seed)
    texts = [
        text_of("A", "\n".join(f"{draw.choice(own)}\n{filler([n, line], 7)[:-1].lower()}" for line in range(20)))
        for n in range(3)
    ]
    screened(texts)
    assert [text.content.exclusions for text in texts] == [()] * 3


def test_a_copy_of_short_lines_is_a_copy_and_not_a_form():
    lines = "\n".join(filler(n, 6) for n in range(12))
    copy = text_of(None, lines, "disputed")
    screened([text_of("A", lines)], [copy])
    assert [finding.kind for finding in copy.findings] == ["copy"]


@pytest.mark.parametrize("form", FORMS)
def test_a_pair_and_its_reference_lose_their_form(form):
    known, questioned, other = (cleaned(Content(filled(form, n))) for n in range(3))
    pair = screened_pair([known], questioned, [other, Content(filler(9))])
    seen = [content.canonical for content in [*pair.known, pair.questioned, *pair.reference]]
    assert seen == [answers(form, 0), answers(form, 1), answers(form, 2), filler(9)]
    assert screened_pair([known], questioned).questioned == pair.questioned
    assert screened_pair(*pair) == pair


def test_a_pair_loses_boilerplate_to_the_end_of_its_last_entity():
    footer = "&quot;The society accepts no liability for tools left on the paths overnight.&quot;"
    first, second, third = (Content(f"{filler(n)} {footer}") for n in range(3))
    pair = screened_pair([first, second], third)
    assert [content.canonical for content in [*pair.known, pair.questioned]] == [filler(n) for n in range(3)]
