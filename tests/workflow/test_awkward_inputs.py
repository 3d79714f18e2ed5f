"""Inputs that broke similar tools, from files to the report."""

import json

import pytest

from builders import filler, invented_prose
from stylotree import attribute
from views import pdf_text

LETTER = "disputed/letter about the treasurer.txt"
GREEK = "Η επιτροπή συνεδρίασε την Τρίτη και αποφάσισε ότι ο φράχτης πρέπει να κοπεί πριν από τον χειμώνα. "
GREEK += "Οι γείτονες έχουν ήδη παραπονεθεί πολλές φορές, γιατί κρύβει τον ήλιο από τους κήπους τους."
CHINESE = "委员会星期二开会，决定在冬天以前修剪篱笆，因为它挡住了下面菜地的阳光，邻居们已经抱怨过很多次了。"


def run(evidence, *disputed):
    attribution = attribute(evidence / "known", [evidence / LETTER, *disputed], report=evidence / "r.pdf")
    return {result.file: result for result in attribution.results}, attribution, pdf_text(evidence / "r.pdf")


@pytest.mark.parametrize(
    "text",
    [
        " and ".join(filler(n, 11)[:-1].lower() for n in range(100)),
        f"{filler(1)} {'xq' * 50_000}",
        "\n".join(f"- {filler(n, 4)[:-1]}" for n in range(40)),
    ],
    ids=["a 1,200-word sentence", "100,000 characters without a space", "a list with no full stop"],
)
def test_odd_shapes_are_scored_and_reported(text, evidence):
    (evidence / "odd.txt").write_text(text)
    (evidence / "known/Dev/7.txt").write_text("zj" * 50_000)
    results, _, report = run(evidence, evidence / "odd.txt")
    assert len(results["odd.txt"].ranking) == 3
    assert results["odd.txt"].reason in report


def test_greek_and_chinese_are_refused_by_name_and_can_be_overruled(evidence):
    for name, text in (("el.txt", GREEK), ("zh.txt", CHINESE)):
        (evidence / name).write_text(text)
    results, _, _ = run(evidence, evidence / "el.txt", evidence / "zh.txt")
    assert "reads as Greek" in results["el.txt"].reason
    assert "reads as Chinese" in results["zh.txt"].reason
    overruled = attribute(evidence / "known", [evidence / "el.txt", evidence / "zh.txt"], any_language=True)
    assert [result.verdict for result in overruled.results] == ["inconclusive"] * 2


def test_a_very_long_name_is_printed_whole_and_no_glyph_is_missing(evidence):
    name = "Marjorie" + "Ω" * 100 + "\U00013000\U0010fff0"
    (evidence / "known/Marjorie").rename(evidence / "known" / name)
    results, _, report = run(evidence)
    assert results[LETTER.partition("/")[2]].author == name
    assert name[:-2] in report.replace(" ", "").replace("\u2126", "Ω")
    assert "[U+10FFF0]" in report.replace(" ", "")


def test_thousands_of_five_word_messages(tmp_path):
    def messages(writer, number, count):
        prose = invented_prose(writer, number, count // 2).split()
        return [" ".join(prose[start : start + 5]) for start in range(0, 5 * count, 5)]

    rows = [{"author": f"W{writer}", "text": text} for writer in range(3) for text in messages(writer, 0, 700)]
    (tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "q.txt").write_text(" ".join(messages(1, 1, 40)))
    attribution = attribute(tmp_path / "chat.jsonl", tmp_path / "q.txt")
    assert attribution.results[0].ranking[0].author == "W1"
    assert 24 <= attribution.validation.texts <= 30


def test_a_text_above_a_million_characters(evidence):
    (evidence / "long.txt").write_text(invented_prose(1, 0, 16_000))
    assert (evidence / "long.txt").stat().st_size > 1_000_000
    [result] = attribute(evidence / "known", evidence / "long.txt").results
    assert (result.words > 190_000, result.author) == (True, None)
