import pytest

from builders import filler
from samples import screened, text_of
from stylotree.evidence.checks.reference import ReferenceIndex, independent_reference

LETTER = filler(1, 300)
WORDS = LETTER.split()


@pytest.mark.parametrize(
    "copy",
    [
        LETTER,
        LETTER.upper(),
        " ".join(WORDS[100:140]),
        f"{filler(7, 2000)} {LETTER}",
        f"{filler(7, 200)} {' '.join(WORDS[:100])}",
        " ".join(word if n % 11 else "thing" for n, word in enumerate(WORDS)),
    ],
    ids=["whole", "capitals", "excerpt", "within", "part", "edited"],
)
def test_a_copy_goes_and_takes_its_writer_along(copy):
    reference = ReferenceIndex([("r1", "R", filler(2)), ("s", "S", filler(3)), ("r2", "R", copy)])
    stay, findings = independent_reference(reference, [("letter", LETTER)])
    assert stay == [1]
    assert [(found.file, found.kind) for found in findings] == [("r1", "reference-candidate"), ("r2", "reference-copy")]
    assert "R also has r2, a copy of letter" in findings[0].message
    assert independent_reference(reference, [("other", filler(4))]) == ([0, 1, 2], [])


def test_a_candidates_name_goes_and_a_shared_phrase_stays():
    quoting = f"{filler(2, 300)} {' '.join(WORDS[:25])}"
    reference = ReferenceIndex([("a", "ANN  plot", filler(3)), ("s", "S", quoting), ("t", "T", "Too short.")])
    stay, findings = independent_reference(reference, [("letter", LETTER), ("empty", "")], ["Ann Plot"])
    assert (stay, [found.kind for found in findings]) == ([1, 2], ["reference-candidate"])
    assert independent_reference(ReferenceIndex([]), [("letter", LETTER)], ["Ann"]) == ([], [])


def test_intake_sets_aside_a_candidate_who_is_in_the_reference():
    reference = [("R", LETTER), ("R", filler(2)), ("ann", filler(3)), ("S", filler(4))]
    texts = [text_of("Ann", LETTER), *(text_of(author, text, "reference") for author, text in reference)]
    screened(texts)
    assert [text.document.admitted for text in texts] == [True, False, False, False, True]
