import shutil

import hypothesis
import pytest

from stylotree import attribute
from stylotree.workflow.example import EXAMPLE_FOLDER

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    """No test sees the user's own cases."""
    monkeypatch.setenv("STYLOTREE_CASES", str(tmp_path / "shelf"))
    return tmp_path / "shelf"


@pytest.fixture
def evidence(tmp_path):
    """A copy of the invented example's folders."""
    return shutil.copytree(EXAMPLE_FOLDER, tmp_path / "evidence")


@pytest.fixture(scope="session")
def analysed_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("analysed") / "example.stylotree"
    attribute(EXAMPLE_FOLDER / "known", EXAMPLE_FOLDER / "disputed", case=path)
    return path


@pytest.fixture
def analysed(analysed_once, shelf):
    """The path of a finished case, on the shelf as "example"."""
    shelf.mkdir()
    return shutil.copy(analysed_once, shelf / "example.stylotree")


@pytest.fixture
def any_reference(monkeypatch):
    """Invented reference writers are unlike the example's, and would otherwise be left out."""
    monkeypatch.setattr("stylotree.likelihood.panel.is_relevant", lambda *_: True)
