"""The verdicts that users get, from files, with the shipped models and no stand-in."""

import shutil

import numpy as np
import pytest

from builders import invented_prose, write_reference
from samples import LETTER
from stylotree import attribute
from stylotree.likelihood.comparison import ENCODER_FAMILY
from views import pdf_text


@pytest.mark.parametrize(
    ("candidates", "texts", "verdict", "conclusion"),
    [
        (["Colin", "Dev", "Marjorie"], 1, "attributed", "Attributed to Marjorie"),
        (["Marjorie"], 3, "inconclusive", "Inconclusive"),
        (["Colin", "Dev"], 1, "inconclusive", "Inconclusive"),
    ],
)
def test_marjorie_is_named_for_her_writing_and_nobody_else_is(
    candidates, texts, verdict, conclusion, evidence, tmp_path, default_encoder
):
    taken = sorted((evidence / "known/Marjorie").iterdir())[: texts - 1]
    (tmp_path / "q.txt").write_text("\n\n".join(path.read_text() for path in [LETTER, *taken]))
    for path in taken:
        path.unlink()
    for folder in (evidence / "known").iterdir():
        if folder.name not in candidates:
            shutil.rmtree(folder)
    [result] = attribute(evidence / "known", tmp_path / "q.txt", report=tmp_path / "r.pdf").results
    assert (result.verdict, result.conclusion) == (verdict, conclusion), result.reason
    assert (result.ranking[0].log10_lr > np.log10(5)) == ("Marjorie" in candidates)
    assert ENCODER_FAMILY in result.inputs
    assert conclusion in pdf_text(tmp_path / "r.pdf", pages=1)


def test_an_outsider_among_writers_of_one_kind_is_named_as_nobody_and_ruled_out_against_one(tmp_path):
    write_reference(tmp_path / "known", writers=3, texts=6)
    for writer in (0, 7, 8, 9, 10):
        (tmp_path / f"q{writer}.txt").write_text(invented_prose(writer, 99, sentences=40))
    own, *outsiders = attribute(tmp_path / "known", sorted(tmp_path.glob("q*"))).results
    assert own.conclusion == "Attributed to writer 0"
    assert max(outsider.ranking[0].log10_lr for outsider in outsiders) < np.log10(2)
    assert [outsider.author for outsider in outsiders] == [None] * 4
    assert any(outsider.ranking[0].log10_lr == outsider.bounds[0] for outsider in outsiders)
    for writer in (1, 2):
        shutil.rmtree(tmp_path / f"known/writer {writer}")
    found = attribute(tmp_path / "known", [tmp_path / "q0.txt", tmp_path / "q10.txt"], different_kinds=False)
    assert {
        r.file: (r.verdict == "none-of-these", "wrongly ruled out" in found.reliability(r)[-1]) for r in found.results
    } == {"q0.txt": (False, False), "q10.txt": (True, True)}
