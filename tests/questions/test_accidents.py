"""What is not style counts for nothing."""

import html
import re
import shutil

import pytest

from samples import DEV, FORMS, LETTER, MARJORIE
from stylotree import attribute, verify
from stylotree.style.embedding import CAPITALS
from stylotree.training.accidents import _KINDS, accident
from stylotree.workflow.example import EXAMPLE_FOLDER


def sentences(text):
    return re.split(r"(?<=[.!?]) +", " ".join(text.split()))


def numbered(marker):
    return lambda text: "\n".join(f"{marker.format(n)} {line}" for n, line in enumerate(sentences(text), 1))


def in_form(form):
    def fill_in(text):
        own = sentences(text)
        parts = (own[n * len(own) // len(form) : (n + 1) * len(own) // len(form)] for n in range(len(form)))
        return "\n\n".join(line + " ".join(part) for line, part in zip(form, parts, strict=True))

    return fill_in


LAYOUTS = {
    "entities": lambda text: html.escape(text).replace(", ", ",&nbsp;").replace(";&", "&#59;&"),
    "numbered lines": numbered("{}."),
    "numbers in brackets": numbered("({})"),
    "bullets": numbered("•"),
    "headings": in_form(FORMS[1]),
    "labels": in_form(FORMS[2]),
    "questions": in_form(FORMS[3]),
}


def changed(source, target, change):
    target.parent.mkdir(exist_ok=True)
    if source.is_dir():
        for path in source.iterdir():
            changed(path, target / path.name, change)
    else:
        target.write_text(change(source.read_text()))
    return target


def capitalised_words(text):
    return re.sub(r"(?<!\S)\w", lambda letter: letter[0].upper(), text)


def ratios(evidence, letter, parser="none"):
    [result] = attribute(evidence / "known", letter, parser=parser).results
    [pair] = verify(evidence / "known/Dev", letter, parser=parser, encoder=False).results
    return {entry.author: entry.score for entry in result.ranking} | {"pair": pair.score}


@pytest.fixture(scope="module")
def plain():
    return ratios(EXAMPLE_FOLDER, LETTER)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_that_the_text_shares_with_a_candidate_changes_nothing(layout, plain, evidence):
    changed(DEV, evidence / "known/Dev", LAYOUTS[layout])
    assert ratios(evidence, changed(LETTER, evidence / "q.txt", LAYOUTS[layout])) == pytest.approx(plain, abs=1e-4)


# A parser reads capitals to find names, so with one only the two uniform cases are alike.
@pytest.mark.parametrize(
    ("parser", "change"), [("none", str), ("none", str.lower), ("none", capitalised_words), ("spacy", str.lower)]
)
def test_a_text_in_capitals_gets_one_ratio_however_the_other_side_is_capitalised(parser, change, evidence):
    letter, found = changed(LETTER, evidence / "q.txt", str.upper), []
    for own in (str.upper, change):
        changed(DEV, evidence / "known/Dev", own)
        found.append(ratios(evidence, letter, parser))
    assert found[1] == pytest.approx(found[0], abs=1e-3)


def test_known_texts_in_capitals_silence_the_questioned_texts_capitals(tmp_path):
    known = changed(MARJORIE, tmp_path / "known", str.upper)
    texts = [changed(LETTER, tmp_path / f"{n}.txt", change) for n, change in enumerate([str, str.upper, str.lower])]
    results = verify(known, texts, parser="none").results
    assert [result.score for result in results] == pytest.approx([results[0].score] * 3, abs=1e-3)
    assert not any(share.family == CAPITALS for result in results for share in result.families)


@pytest.mark.parametrize("seed", range(1, len(_KINDS) + 1))
def test_no_shared_trait_gets_a_candidate_named_for_an_outsiders_text(seed, evidence, tmp_path):
    outsider = changed(evidence / "known/Colin", tmp_path / "outsider", accident(seed))
    shutil.rmtree(evidence / "known/Colin")
    changed(DEV, evidence / "known/Dev", accident(seed))
    results = attribute(evidence / "known", outsider).scored
    assert [result.author for result in results] == [None] * 6
