"""An exclusion takes what the analyst meant, and no more."""

import pytest

from stylotree.evidence.by_hand import BY_HAND, carried_over, places_of
from stylotree.evidence.content import Content, Exclusion

PAGES = "The gate was\n\fRunning head 2\nleft open. It was noticed."


def passages(content, typed):
    return [content.text[found.start : found.end] for found in places_of(content, typed)]


@pytest.mark.parametrize(
    ("text", "typed", "found"),
    [
        ("The government's men met women and amen.", "men", ["men"]),
        ("Men of the men's club, and men-at-arms.", "men", []),
        ("Dear Ann, hello. Dear Ben, the end. More.", "Dear ... end.", ["Dear Ben, the end."]),
        ("a x b, a y b, b", "a … b", ["a x b", "a y b"]),
        ("Well ... so it goes. Well, so", "Well ... so", ["Well ... so"]),
        ("It’s  the “old”\nway.", 'It\'s the "old" way', ["It’s  the “old”\nway"]),
        ("ha ha ha", "ha ha", ["ha ha"]),
        ("他说今天下雨了", "今天", ["今天"]),
        ("Some words.", "  ", []),
    ],
)
def test_whole_words_and_the_nearest_start(text, typed, found):
    assert passages(Content(text), typed) == found


@pytest.mark.parametrize("typed", ["gate was left open", "gate was\nRunning head 2\nleft open", "gate wasleft open"])
def test_a_copy_across_a_page_break_is_found_with_the_running_head_or_without(typed):
    content = Content(PAGES, (Exclusion(14, 29, "running head or page number"),))
    assert content.adding(places_of(content, typed)).canonical == "The . It was noticed."


@pytest.mark.parametrize(
    ("wrong", "right"), [("windows-1252", "utf-8"), ("koi8-r", "windows-1251"), ("mac-roman", "utf-8")]
)
def test_decisions_follow_their_words_into_another_encoding(wrong, right):
    data = "Да, нет: cut this. Тут stays, and keep that.".encode(right)
    old, new = (Content(data.decode(encoding, "replace")) for encoding in (wrong, right))

    def at(content, words, *rest):
        return Exclusion(content.text.index(words), content.text.index(words) + len(words), *rest)

    old = old.adding([at(old, "cut this.", BY_HAND), at(old, "keep that", "signature", True)])
    assert (
        carried_over(old, new.adding([at(new, "keep that", "signature")])).canonical
        == "Да, нет: Тут stays, and keep that."
    )


def test_nothing_is_guessed_where_two_readings_have_nothing_in_common():
    assert carried_over(Content("cut this", (Exclusion(0, 3, BY_HAND),)), Content("畣⁴桴獩")) is None
