"""An output never replaces evidence or a case, and is never left half-written."""

import os
import shutil

import pytest

from stylotree.base.errors import StylotreeError
from stylotree.cli import main
from stylotree.workflow import api, casework
from stylotree.workflow.outputs import write_output

LETTER, KNOWN = "disputed/note on the gate.txt", "known/Dev/1 water.txt"
COMMANDS = {
    "attribute": ["attribute", "known", "disputed", "--reference", "others", "--case", "c.stylotree", "--report"],
    "verify": ["verify", "known", "disputed", "--reference", "others", "--case", "c.stylotree", "--report"],
    "experiment": [
        "experiment",
        "known",
        "--test",
        "disputed",
        "--truth",
        "others/A/a.csv",
        "--case",
        "c.stylotree",
        "--csv",
    ],
}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    "output",
    [
        *("c.stylotree", "known/../c.stylotree", "link to the case", "another case"),
        *(KNOWN, LETTER, "others/A/a.csv", "soft link", "hard link", "linked from known"),
    ],
)
def test_an_output_that_would_destroy_something_is_refused_before_any_work(
    command, output, evidence, analysed, monkeypatch, capsys
):
    monkeypatch.chdir(evidence)
    monkeypatch.setattr(casework, "working_on", None)
    shutil.copy(analysed, "another case")
    (evidence / "link to the case").symlink_to("c.stylotree")
    (evidence / "others/A").mkdir(parents=True)
    (evidence / "others/A/a.csv").write_text("file,author,text\na,A,Some words.")
    (evidence / "soft link").symlink_to(KNOWN)
    (evidence / "hard link").hardlink_to(LETTER)
    (evidence / "linked from known").write_text("These words lie outside the folder.")
    (evidence / "known/Dev/7.txt").symlink_to(evidence / "linked from known")
    before = {path: path.read_bytes() for path in evidence.rglob("*") if path.is_file()}
    assert main([*COMMANDS[command], output]) == 2
    assert "which the output would replace" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in evidence.rglob("*") if path.is_file()} == before


def test_evidence_from_an_earlier_run_is_not_replaced(evidence, analysed):
    with pytest.raises(StylotreeError, match="is part of the evidence"):
        api.verify(evidence / "known/Colin", evidence / LETTER, case=analysed, report=evidence / KNOWN)


def test_a_failed_write_keeps_the_previous_file_and_leaves_nothing(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "r.pdf").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StylotreeError, match=r"r\.pdf cannot be written \(No space"):
        write_output(tmp_path / "r.pdf", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"r.pdf": b"old"}


def test_an_output_is_private_and_a_link_or_a_pipe_stays_what_it_is(tmp_path):
    (tmp_path / "r.pdf").write_bytes(b"old")
    (tmp_path / "link").symlink_to("r.pdf")
    write_output(tmp_path / "link", b"new")
    assert ((tmp_path / "r.pdf").read_bytes(), (tmp_path / "r.pdf").stat().st_mode & 0o777) == (b"new", 0o600)
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_output(tmp_path / "pipe", b"new")
    assert (os.read(reader, 9), (tmp_path / "pipe").is_fifo(), (tmp_path / "link").is_symlink()) == (b"new", True, True)
