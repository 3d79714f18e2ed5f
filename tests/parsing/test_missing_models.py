"""A model that is not to be had is not blamed on the connection."""

from dataclasses import replace
from unittest.mock import AsyncMock, Mock

import pytest

from stylotree.base.errors import StylotreeError
from stylotree.case.jobs import current_job, working_on, write_job
from stylotree.case.settings import settings_of
from stylotree.case.shelf import create_case, open_case
from stylotree.parsing import download
from stylotree.parsing.parsers import ParserChoice
from views import visit


@pytest.fixture(autouse=True)
def empty_channel(tmp_path, monkeypatch):
    monkeypatch.setenv("STYLOTREE_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr("rattler.Gateway", lambda: Mock(query=AsyncMock(return_value=[[]])))


@pytest.mark.parametrize("language", ["ru", "uk", "nl"])
def test_a_model_that_the_channel_lacks(language):
    with pytest.raises(StylotreeError) as failure:
        ParserChoice("spacy", language).load()
    name = f"{language}_core_news_sm"
    assert str(failure.value) == (
        f"The parser model {name} is not installed, and conda-forge does not offer it. If spaCy has a model of that "
        f"name, install it with `python -m spacy download {name}`. Or choose the Stanza parser, or go without a parser "
        "(--parser none)."
    )


def test_a_full_disk(monkeypatch):
    monkeypatch.setattr(download, "_fetch", AsyncMock(side_effect=OSError(28, "No space left on device")))
    with pytest.raises(StylotreeError, match=r"could not be saved \(No space left on device\)\. Check the free space"):
        download.model_folder("xx_none_sm")


def test_the_app_offers_to_go_on_without_a_parser():
    name = create_case("Russian")
    with open_case(name) as case:
        with working_on(case.path, ""):
            job = current_job(case)
        write_job(
            case, replace(job, task="submission", state="failed", message=str(download._not_offered("ru_core_news_sm")))
        )
    app = visit("Submissions", name)
    next(button for button in app.button if button.label == "Go on without a parser").click().run()
    with open_case(name) as case:
        assert settings_of(case).parser.parser == "none"
