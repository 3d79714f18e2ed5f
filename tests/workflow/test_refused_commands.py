"""A command that is refused or killed leaves things as they were."""

import os
import shutil
import subprocess
import sys

import pytest

from case_files import DATA
from stylotree.cli import main
from stylotree.workflow.outputs import write_output


@pytest.mark.parametrize("command", ["attribute", "verify"])
@pytest.mark.parametrize(
    "option",
    [
        ["--language", "English"],
        ["--language", "tr"],
        ["--population", "no such kind"],
        ["--parser-model", "no such/model"],
        ["--report", "known/Dev/r.pdf"],
    ],
)
def test_a_bad_option_does_not_upgrade_the_case(command, option, evidence, monkeypatch):
    monkeypatch.chdir(evidence)
    shutil.copy(DATA / "format-2.stylotree", "c.stylotree")
    known = "known" if command == "attribute" else "known/Dev"
    assert main([command, known, "disputed", "--case", "c.stylotree", *option]) == 2
    assert (evidence / "c.stylotree").read_bytes() == (DATA / "format-2.stylotree").read_bytes()


def test_a_bad_verifier_makes_no_case(evidence, monkeypatch):
    monkeypatch.chdir(evidence)
    assert main(["verify", "known/Dev", "disputed", "--case", "c.stylotree", "--model", "known"]) == 2
    assert not (evidence / "c.stylotree").exists()


@pytest.mark.parametrize("has_nameless_files", [True, False] if hasattr(os, "O_TMPFILE") else [False])
def test_a_killed_write_leaves_no_hidden_file(tmp_path, has_nameless_files):
    (out := tmp_path / "out").mkdir()
    script = "import os, sys; from stylotree.workflow.outputs import write_output; os.fsync = lambda _: os._exit(9);"
    script += "" if has_nameless_files else "vars(os).pop('O_TMPFILE', None);"
    subprocess.run([sys.executable, "-c", f"{script} write_output(sys.argv[1], b'x')", out / "r.pdf"], check=False)
    assert [path.name for path in out.iterdir()] == ([] if has_nameless_files else ["r.pdf.stylotree-unfinished"])
    write_output(out / "r.pdf", b"new")
    assert {path.name: path.read_bytes() for path in out.iterdir()} == {"r.pdf": b"new"}
