"""What the log says is true, and is in the analyst's words."""

import re
import shutil

import pytest

from case_files import DATA
from stylotree.case.history import History
from stylotree.case.requests import ask, withdraw
from stylotree.case.settings import adopt, choose_kinds, choose_preset
from stylotree.case.store import Case
from stylotree.likelihood.method import StatedKinds
from stylotree.published.recipe import PAPER
from stylotree.questions.verification.request import PairRequest
from stylotree.workflow.evidence import set_in_use

ADOPTED = f"a setting adopted from an experiment ({PAPER.title})"


def test_a_setting_is_given_as_it_stands_however_often_it_changed(analysed):
    with Case.open(analysed) as case:
        for _ in range(2):
            choose_preset(case, "default")
            adopt(case, PAPER)
        assert History(case).later_changes() == [
            f"The method that ranks is now {ADOPTED}. Before that it was changed to {ADOPTED}, then to the default."
        ]
        for name in ("mail", "blogs", "mail"):
            choose_kinds(case, StatedKinds(name))
        assert re.match(r"The kind of .*writing is now mail\.", History(case).later_changes()[1])


def test_a_texts_changes_are_given_in_order(analysed):
    with Case.open(analysed) as case:
        first, second, *_ = case.documents("known")
        for documents, in_use in (([first, second], False), ([first, second], True), ([first], False)):
            set_in_use(case, documents, in_use)
        assert History(case).later_changes() == [
            "Set aside, then put back, then set aside (known): Colin/1 water.txt.",
            "Set aside, then put back (known): Colin/2 show.txt.",
        ]


@pytest.mark.parametrize("name", ["format-1", "format-1-edited", "format-2", "present"])
def test_rows_name_their_pair_and_no_internals(name, analysed, tmp_path):
    with Case.open(analysed if name == "present" else shutil.copy(DATA / f"{name}.stylotree", tmp_path / "c")) as case:
        pair = PairRequest.of("letter", case.documents("known")[:1], case.documents("known")[1:2])
        ask(case, [pair])
        withdraw(case, pair)
        case.record("attribution failed", cause="StylotreeError")
        case.record("report failed", cause="KeyError")
        rows = History(case).rows()
    about_pairs = [row["Subject"] for row in rows if row["Action"].startswith("verification")]
    assert all(re.match("The verification of .+ against .+", subject) for subject in about_pairs), about_pairs
    assert not [
        row
        for row in rows
        if re.search(r"Error|^(pairs|grid|recipe|preset|title|a detail)\b|[\da-f]{20}", row["Subject"])
    ]
