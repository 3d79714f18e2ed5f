"""Known wording that no long run gives away."""

import pytest

from builders import filler
from samples import screened, text_of
from stylotree.evidence.content import Content
from stylotree.questions.verification.admission import without_shared_passages

FORMULA = (
    "I, {}, of {}, do solemnly declare on the {} day of {} before {}, a commissioner for oaths at {}, that the said "
    "{} has read the foregoing in {}."
)
FIRST = FORMULA.format("Ann Reed", "4 High Street", "3rd", "May 2020", "Ben Oak", "Ely", "Ann", "Ely")
SECOND = FORMULA.format("Cy", "Truro", "twenty-first", "June", "Edith Mary Stone", "North Berwick", "Cy", "Leeds")
KNOWN = filler(1, 400)


def with_pieces(count, size, between="own"):
    """Each between words that the known text lacks."""
    source = KNOWN.split()
    return " ".join(f"{between}{'x' * n} {' '.join(source[30 * n + 1 :][:size])} {between}" for n in range(count))


def test_a_formula_goes_whatever_its_names_and_dates():
    disputed = text_of(None, f"{filler(2)} {SECOND} {filler(3)}", "disputed")
    seen = screened([text_of("A", f"{KNOWN} {FIRST}")], [disputed])
    assert seen == [f"{KNOWN} {FIRST}", f"{filler(2)} {filler(3)}"]
    assert [finding.message for finding in disputed.findings] == [
        "None.txt has 34 words of wording that known texts hold too, in short pieces or with other names and figures. "
        "They are not counted as style."
    ]


@pytest.mark.parametrize(("count", "size"), [(6, 10), (10, 6), (12, 5)])
def test_known_words_go_in_however_many_pieces(count, size):
    own = " ".join(f"own{'x' * n} own" for n in range(count))
    pasted = with_pieces(count, size)
    assert screened([text_of("A", KNOWN)], [text_of(None, pasted, "disputed")])[1] == own
    assert [one.canonical for one in without_shared_passages([Content(pasted)], [Content(KNOWN)])] == [own]


def test_a_few_turns_of_phrase_stay():
    assert screened([text_of("A", KNOWN)], [text_of(None, with_pieces(3, 6), "disputed")])[1] == with_pieces(3, 6)


def test_the_phrases_of_a_writer_who_repeats_them_stay():
    habitual = [text_of("A", with_pieces(10, 6, between)) for between in ("this", "other")]
    assert screened(habitual, [text_of(None, with_pieces(10, 6), "disputed")])[2] == with_pieces(10, 6)
