import json
import shutil

import pytest

from case_files import DATA
from stylotree.cli import main


@pytest.fixture
def sample(shelf):
    """The example, with an experiment, two verifications, an attribution and a report."""
    shelf.mkdir(exist_ok=True)
    return shutil.copyfile(DATA / "format-1.stylotree", shelf / "sample.stylotree")


@pytest.fixture
def edited(shelf):
    """With exclusions, a pin, an adopted setting, a withdrawn pair and a stale result. Its script lies beside it."""
    shelf.mkdir(exist_ok=True)
    return shutil.copyfile(DATA / "format-1-edited.stylotree", shelf / "edited.stylotree")


@pytest.fixture
def case_command(capsys):
    def command(action, path, *options):
        capsys.readouterr()
        return main(["case", action, str(path), "--json", *options]), json.loads(capsys.readouterr().out)

    return command
