"""Every page and the report, for each kind of case."""

import html
import shutil

import pytest

from builders import write_reference
from case_files import DATA, examined, run_attribution, stored_attribution
from samples import LETTER, MARJORIE
from stylotree import attribute, verify
from stylotree.case.answers import answers_of, due, run
from stylotree.case.settings import choose_encoder
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.comparison import ENCODER_FAMILY
from stylotree.likelihood.scale import as_ratio
from stylotree.report.outline import make_report
from stylotree.style.classifier.scores import DELTAS
from stylotree.style.embedding import SNGRAMS
from stylotree.ui.frame import PAGES
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import TABS, pdf_text, shown, visit

KINDS = {
    "one candidate": {},
    "no parser": {"parser": "none"},
    "a reference": {"reference": "reference"},
    "the paper": {"preset": "paper"},
    "long texts": {"parser": "none"},
    "format 1": {},
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    write_reference(folder / "reference", writers=4)
    for path in (folder / "reference/writer 0").iterdir():  # these two have no author
        path.rename(folder / "reference" / path.name)
    shutil.copytree(MARJORIE, folder / "one candidate/Marjorie")
    for own in (EXAMPLE_FOLDER / "known").iterdir():
        (folder / "long texts" / own.name).mkdir(parents=True)
        text = "\n\n".join(path.read_text() for path in sorted(own.iterdir()))
        (folder / "long texts" / own.name / "all.txt").write_text(text)
    with Case.open(shutil.copyfile(DATA / "format-1.stylotree", folder / "format 1.stylotree")) as case:
        choose_encoder(case, False)
        run_attribution(case)
        run(case, due(answers_of(case)))
    for kind, given in list(KINDS.items())[:-1]:
        options = {name: folder / value if name == "reference" else value for name, value in given.items()}
        options |= {"case": folder / f"{kind}.stylotree", "encoder": False}
        attribute(folder / kind if (folder / kind).is_dir() else EXAMPLE_FOLDER / "known", LETTER, **options)
        verify(MARJORIE, LETTER, case=options["case"], reference=options.get("reference"), encoder=False)
    return folder


@pytest.fixture
def opened(cases, monkeypatch):
    monkeypatch.setenv("STYLOTREE_CASES", str(cases))
    return lambda kind: Case.open(cases / f"{kind}.stylotree")


def words_on(page, kind):
    return html.unescape(shown(visit(page, kind)))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_page_and_tab_draws(kind, page, opened):
    app = visit(page, kind)
    for tab in [*TABS.get(page, [])[1:], None]:
        assert "This result is out of date" not in shown(app)
        assert "sty-notice sty-problem" not in shown(app)
        if tab:
            app.session_state[f"tabs {TABS[page][0]}"] = tab
            assert not app.run().exception


@pytest.mark.parametrize("kind", KINDS)
def test_the_page_and_the_report_say_what_the_result_says(kind, opened):
    with opened(kind) as case:
        attribution, report = stored_attribution(case), pdf_text(make_report(case))
    result = attribution.results[0]
    assert result.strongest.author == "Marjorie"
    page = words_on("Attribution", kind)
    for sentence in (
        result.conclusion,
        result.reason,
        attribution.alternative.summary,
        *attribution.reliability(result),
    ):
        assert sentence in page
        assert sentence in report
    assert page.count(result.kinds.summary) == 1
    assert f"Likelihood ratio {as_ratio(result.strongest.log10_lr)}" in report
    assert "Did one person write both?" in report
    assert ("Made by an earlier method" in report) == (kind == "format 1")
    assert ("These tests flatter" in report) == (kind == "long texts")


@pytest.mark.parametrize("kind", KINDS)
def test_a_result_names_its_inputs_and_their_steps_end_at_its_ratio(kind, opened):
    with opened(kind) as case:
        examination = examined(case)
        result = examination.attribution.results[0]
        steps = {share.family: share.contribution for share in examination.families(result)}
    assert sum(steps.values()) == pytest.approx(result.strongest.log10_lr, abs=1e-3)
    assert set(result.inputs) < set(steps)
    has = [family in result.inputs for family in (ENCODER_FAMILY, DELTAS[DEFAULT], SNGRAMS)]
    assert has == [False, kind != "one candidate", "parser" not in KINDS[kind]]


@pytest.mark.parametrize("kind", KINDS)
def test_each_error_rate_says_whose_tests_it_is_from(kind, opened):
    with opened(kind) as case:
        attribution = stored_attribution(case)
    result = attribution.results[0]
    own, models = attribution.reliability(result)
    assert (result.error_rates is None) == (kind in ("one candidate", "long texts"))
    assert ("In tests on this case" if result.error_rates else "give no error rate for this text") in own
    assert models.startswith("In the model's own tests, not on this case")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_case_checks_and_reruns_the_same(kind, cases):
    assert [main(["case", action, str(cases / f"{kind}.stylotree")]) for action in ("check", "rerun")] == [0, 0]


def test_the_old_conclusions_show_before_any_new_run(shelf):
    shelf.mkdir()
    shutil.copyfile(DATA / "format-1.stylotree", shelf / "old.stylotree")
    pages = {page: words_on(page, "old") for page in PAGES}
    assert "letter about the treasurer.txt: Attributed to Marjorie" in pages["Attribution"]
    assert "No conclusion" in pages["Verification"]


def test_with_the_papers_preset_every_figure_has_its_method(opened):
    with opened("the paper") as case:
        attribution, pdf = stored_attribution(case), make_report(case)
    report = pdf_text(pdf)
    assert attribution.recipe in attribution.whose_figures
    for text in (pdf_text(pdf, pages=1), words_on("Attribution", "the paper"), words_on("Cross-checks", "the paper")):
        assert attribution.whose_figures in text
        assert "For the default method: In tests on this case" in text
    for label in ("The scores of the setting that ranks", "likelihood ratios, by the default method"):
        assert label in report
    validation = visit("Validation", "the paper")
    for text in (report, shown(validation)):
        assert "With the setting that ranks: The true author was ranked first" in text
    assert "The default method, by length" in [heading.value for heading in validation.subheader]
