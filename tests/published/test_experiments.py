import csv
import json

import numpy as np
import pytest
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.feature_selection import VarianceThreshold
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from builders import known_texts, tree
from case_files import is_current, run_attribution
from stylotree import attribute
from stylotree.base.errors import StylotreeError
from stylotree.case.answers import evidence_of, run
from stylotree.case.settings import adopt
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.features.parts import Part
from stylotree.likelihood.validation import summarise
from stylotree.published.classifiers import Selected
from stylotree.published.experiments.bench import Bench, Run
from stylotree.published.experiments.confusion import compare_authors
from stylotree.published.experiments.grid import Grid, read_combination
from stylotree.published.experiments.meter import Cost
from stylotree.published.recipe import PAPER, Recipe, RecipeModel
from stylotree.questions.experiment import Experiment, ExperimentRequest
from stylotree.report.outline import make_report
from stylotree.style.classifier.explanation import explain
from stylotree.style.classifier.scorer import scores
from views import pdf_text, visit


@pytest.mark.parametrize("authors", [2, 4])
@pytest.mark.parametrize(
    ("classifier", "selection", "steps"),
    [
        ("svm", "variance", [VarianceThreshold(0.5), LinearSVC(C=0.1, intercept_scaling=300, dual=False, tol=1e-9)]),
        ("logistic", "none", [LogisticRegression(C=0.1)]),
        ("logistic", "pca", [PCA(3), LogisticRegression(C=0.1)]),
        ("bayes", "variance", [VarianceThreshold(0.5), MultinomialNB()]),
    ],
)
def test_the_classifiers_are_scikit_learns(authors, classifier, selection, steps):
    random, author = np.random.default_rng(authors), np.arange(60) % authors
    counts = random.poisson(random.gamma(1, 1, (authors, 120))[author]).astype(np.float32)
    ours = Selected(sparse.csr_array(counts[:40]), author[:40], selection, 0.5).fit(classifier, 0.1)
    reference = make_pipeline(*steps).fit(counts[:40], author[:40])
    theirs = (reference.predict_log_proba if classifier == "bayes" else reference.decision_function)(counts[40:])
    theirs = np.column_stack([-theirs, theirs]) if theirs.ndim == 1 else theirs
    np.testing.assert_allclose(ours.scores(sparse.csr_array(counts[40:])), theirs - theirs.mean(1)[:, None], atol=0.03)


def test_c_and_the_threshold_are_chosen_on_the_last_fifth():
    author = np.repeat([0, 1], 200)
    rare = (np.arange(400) % 200 % 80 == 0) & (author == 1)
    counts = sparse.csr_array(np.column_stack([rare, np.ones(400), np.arange(400) % 2 * 0.3]).astype(np.float32))
    tuned = PAPER.tuned(counts, author)
    assert tuned.threshold < 0.01
    assert 0 < tuned.c <= 1


@pytest.mark.parametrize(("classifier", "selection"), [("svm", "variance"), ("logistic", "pca"), ("bayes", "none")])
def test_a_recipes_contributions_add_up(classifier, selection):
    writers, texts, authors = known_texts((4, 3, 5), habits=1)
    model = RecipeModel.fit(Recipe(PAPER.parts, classifier, selection), texts, authors)
    text = writers[1].write(200)
    explanation = explain(model, text, 1, 2, texts.__getitem__)
    assert explanation.lead == pytest.approx(scores(model, text) @ [0, 1, -1], rel=1e-3, abs=1e-4)
    assert list(explanation.families) == ["POS-Word sn-grams", "DR-Word sn-grams", "The average known text"]


def test_a_grid_lists_each_setting_once():
    grid = Grid(
        ("POS", "DR"), ((2,), (2, 3)), ("svm", "bayes"), ("variance", "pca"), (read_combination("POS:2, DR:2+3"),)
    )
    assert len(grid.settings()) == (2 * 2 + 1) * 3
    assert grid.settings()[-1].features == "POS 2 with DR 2+3"
    with pytest.raises(StylotreeError, match="grid is empty"):
        Grid(classifiers=("bayes",), selections=("pca",)).settings()


def test_the_command_on_a_labelled_test_set(evidence, tmp_path, capsys):
    (tmp_path / "truth.csv").write_text("file,author\nletter about the treasurer.txt,Marjorie\nnote on the gate.txt,\n")
    options = ["--test", evidence / "disputed", "--truth", tmp_path / "truth.csv", "--csv", tmp_path / "out.csv"]
    grid = ["--types", "POS-Word", "--sizes", "2", "2+3", "--baselines", "--json"]
    assert main(["experiment", *map(str, [evidence / "known", *options, *grid])]) == 0
    assert json.loads(capsys.readouterr().out)["tested_on"] == "1 labelled test text"
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["Features"] for row in rows] == [
        *("POS-Word 2", "POS-Word 2+3", "Word n-grams 1+2+3", "Character n-grams 3+4"),
        *("Burrows' Delta", "Document embeddings"),
    ]
    assert {row["Accuracy"] for row in rows[:5]} == {"1.0"}
    assert int(rows[0]["Features counted"]) < int(rows[1]["Features counted"])


def test_an_experiment_resumes_and_its_setting_can_be_adopted(analysed, monkeypatch):
    def interrupt(stage, done):
        if stage == "Running the grid" and done >= 0.5:
            raise KeyboardInterrupt

    with Case.open(analysed) as case:
        request = ExperimentRequest(Grid(("POS-Word", "DR"), ((2,), (3,)), ("logistic",)))
        with pytest.raises(KeyboardInterrupt):
            run(case, [request], interrupt)
        assert len(request.so_far(evidence_of(case)).runs) == 2
        ran, run_one = [], Bench.run
        monkeypatch.setattr(
            Bench, "run", lambda bench, setting: ran.append(setting.features) or run_one(bench, setting)
        )
        chosen = run(case, [request])[0].runs[0]
        assert ran == ["DR 2", "DR 3"]

        app = visit("Experiments")
        for tab in ("Figures", "Time and memory", "One run"):
            app.session_state["tabs Table"] = tab
            assert not app.run().exception

        adopt(case, chosen.recipe)
        assert not is_current(case)
        attribution = run_attribution(case)
        assert (attribution.validation.accuracy, attribution.results[0].author) == (chosen.outcome.accuracy, "Marjorie")
        assert f"is now a setting adopted from an experiment ({chosen.title})" in pdf_text(make_report(case), pages=1)


def test_the_papers_preset(evidence):
    attribution = attribute(evidence / "known", evidence / "disputed", preset="paper")
    assert attribution.recipe.startswith("POS-Word 2+3 with DR-Word 2; variance above 0.001; SVM, C = ")
    assert [result.author for result in attribution.results] == ["Marjorie", None]


def test_two_authors_side_by_side():
    def says(*pairs):
        return [tree((word, "DET", "det", 1), (noun, "NOUN", "root", 1)) for word, noun in pairs]

    pair = compare_authors(
        ("A", says(("the", "bank"), ("the", "bank"), ("the", "year"), ("such", "state"), ("such", "bank"))),
        ("B", says(("the", "year"), ("the", "pound"), ("the", "year"))),
    )
    first = pair.portraits[0]
    assert (pair.shared_vocabulary, next(iter(first.key_words)), first.word_counts["bank"]) == (1 / 4, "bank", 3)
    assert (first.frequent[2][0], first.distinctive[2][0]) == ("NOUN[the]", "NOUN[such]")


@pytest.mark.parametrize("make", [lambda: Part("POS", (1,)), lambda: Recipe(()), lambda: Recipe(PAPER.parts, c=0)])
def test_bad_settings_are_explained(make):
    with pytest.raises(StylotreeError, match="Choose"):
        make()


@pytest.mark.parametrize(
    ("wrong", "words"), [((0, 1, 1), "the best of 3 settings"), ((0, 1, 0), "2 of 3 settings tie")]
)
def test_a_tie_has_no_one_winner(wrong, words):
    truth = np.array([0, 0, 1, 1])
    outcomes = (summarise(["A", "B"], list("abcd"), truth, np.array([first, 0, 1, 1]), 1) for first in wrong)
    runs = [Run("doc2vec", None, outcome, None, None, Cost(), Cost()) for outcome in outcomes]
    assert words in Experiment(runs, 3, "", Cost(), "these texts").conclusion
