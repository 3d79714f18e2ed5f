"""Screening classes: strangers' essays and rewrites on `class`, each genre left out, and the time for 300 students.

`essays` takes an engine and a rule that were both fitted without the essays' fold. `shipped` has met these students.
"""

import json
import random
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

from benchmarks.corpora import Corpora, arguments, print_row, read, write_texts
from benchmarks.genres import left_out
from benchmarks.left_out import LeftOut, add_fold_options
from benchmarks.timing import STYLOTREE, encoder_option, spacy_alone, timed
from stylotree.base.locations import shipped_engine
from stylotree.evidence.intake import canonical_text
from stylotree.features.passages import opening
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.method import ALL_INPUTS, PARSED, Method
from stylotree.likelihood.metrics import cllr
from stylotree.likelihood.performance import performance
from stylotree.likelihood.rules import Rules
from stylotree.likelihood.shipped_tests import ShippedTests
from stylotree.likelihood.weights import load_engine
from stylotree.questions.submissions.classwork import Classwork
from stylotree.questions.submissions.judging import Judging, Submission
from stylotree.questions.submissions.policy import Answers, verdict_of
from stylotree.style import reading
from stylotree.training.rules_fit import TriedClass, as_table, class_outcome, fit_classes, tried_classes
from stylotree.training.sets import simulate_class

STUDENTS, SWAPPED, CLASSES, ASSIGNMENTS, SIMULATED = 15, 3, 120, 4, 40
ROW = np.dtype([("student", "U20"), ("is_own", bool), ("ratio", float), ("is_flagged", bool), ("has_pointer", bool)])


def whole_engine(apart, fold):
    """A flag takes tests, so it is given the shipped ones of the other folds' genres."""
    pools, tests = apart.folds.library.pools, load_engine(shipped_engine()).tests.pools
    others = ShippedTests([one for one in tests if one.name in pools and pools[one.name].fold != fold])
    return replace(apart.folds.engine(fold), tests=others, rules=Rules({}, {}, apart.rule(fold)))


class Essays:
    def __init__(self, corpora, engine):
        self.corpora, self.engine, self.readings = corpora, engine, {}
        folders = sorted((corpora.folder / "class").iterdir())
        trees = corpora.trees([read(path) for folder in folders for path in sorted(folder.iterdir())])
        self.work = {folder.name: trees[ASSIGNMENTS * n :][:ASSIGNMENTS] for n, folder in enumerate(folders)}

    def judged(self, assignment, handed_in):
        """`handed_in` gives each student's text, and whether it is theirs. Their other essays are the earlier work."""
        known = [(name, text) for name in handed_in for n, text in enumerate(self.work[name]) if n != assignment]
        method, encoder = self.corpora.method(self.engine, known)
        texts = [(name, text) for name, (text, _) in handed_in.items()]
        work = Classwork(self.engine, method, texts, known, (), [self.read(one, encoder) for _, one in texts + known])
        found = Judging(work, [Submission(name, None) for name in handed_in]).judged()
        linked = {file for link in found.links for file in link.files}
        return [
            (r.file, handed_in[r.file][1], r.log10_lr, r.verdict == "flagged", bool(r.better_fit) or r.file in linked)
            for r in found.results
        ]

    def read(self, text, encoder):
        if (key := (text.text, bool(encoder))) not in self.readings:
            [self.readings[key]] = reading.read([text], encoder)
        return self.readings[key]

    def with_strangers(self, students=STUDENTS, swapped=SWAPPED, classes=CLASSES):
        """A stranger is another student of the corpus, outside the class, who answered the same assignment."""
        draw, rows = random.Random(0), []
        for number in range(self.corpora.sample or classes):
            assignment, chosen = number % ASSIGNMENTS, draw.sample(list(self.work), students + swapped)
            writers = zip(chosen[:students], chosen[students:] + chosen[swapped:students], strict=True)
            rows += self.judged(assignment, {name: (self.work[by][assignment], by == name) for name, by in writers})
        return np.array(rows, ROW)

    def with_rewrites(self):
        """Every honest text is the opening of an essay, as long as one of the rewrites of that assignment."""
        draw, rows, rewrites = random.Random(0), [], self.rewrites()
        for assignment, own in rewrites.items():
            lengths, waiting = [int(text.is_word().sum()) for text in own.values()], draw.sample(list(own), len(own))
            for first in range(0, len(waiting), SWAPPED)[: self.corpora.sample]:
                handed_in = {name: (own[name], False) for name in waiting[first : first + SWAPPED]}
                for name in draw.sample(
                    [name for name in self.work if name not in handed_in], STUDENTS - len(handed_in)
                ):
                    handed_in[name] = opening(self.work[name][assignment], draw.choice(lengths)), True
                rows += self.judged(assignment, handed_in)
        return np.array(rows, ROW)

    def rewrites(self):
        """By the assignment of their source, which is the essay that shares most of their rarer words."""
        lines = (self.corpora.folder / "machine-rewrites" / "texts.jsonl").read_text(encoding="utf-8").splitlines()
        rows = [row for row in map(json.loads, lines) if row["author"] in self.work]
        texts = self.corpora.trees([canonical_text("rewrite.txt", row["text"].encode()) for row in rows])
        weigh = (
            TfidfVectorizer(sublinear_tf=True).fit([text.text for own in self.work.values() for text in own]).transform
        )
        best = {}
        for row, text in zip(rows, texts, strict=True):
            shared = (weigh([text.text]) @ weigh([own.text for own in self.work[row["author"]]]).T).toarray()[0]
            # A rewrite of a fifth essay resembles none of the four, and answers none of their assignments.
            if shared.max() > 2 * np.sort(shared)[-2]:
                best.setdefault(int(shared.argmax()), {})[row["author"]] = text
        return best


def figures(rows):
    own = rows["is_own"]
    shares = rows["is_flagged"][~own].mean(), rows["is_flagged"][own].mean(), rows["has_pointer"].mean()
    return [roc_auc_score(own, rows["ratio"]), cllr(rows["ratio"], own), *shares]


def print_figures(name, rows):
    """With half of each 95% interval, from resampling the students."""
    by_student, draw = [rows[rows["student"] == one] for one in np.unique(rows["student"])], random.Random(0)
    spread = np.std([figures(np.concatenate(draw.choices(by_student, k=len(by_student)))) for _ in range(100)], axis=0)
    cells = zip(figures(rows), 1.96 * spread, [".3f"] * 2 + [".1%"] * 3, strict=True)
    print_row(name, f"{np.sum(~rows['is_own'])} of {len(rows)}", *(f"{v:{form}} ± {s:{form}}" for v, s, form in cells))


def print_essays(corpora, engine):
    essays = Essays(corpora, engine)
    titles = "Not their own", "AUC", "Cllr", "Those flagged", "Honest flagged", "Texts linked to a classmate"
    print_row("Essays", *titles, header=True)
    print_figures("Classes of 15, with 3 strangers' essays", essays.with_strangers())
    print_figures("Classes of 15, with 3 rewrites", essays.with_rewrites())
    print_figures("Classes of 15, with 7 strangers' essays", essays.with_strangers(swapped=7, classes=40))
    print_figures("Classes of 5, with 1 stranger's essay", essays.with_strangers(5, 1))
    print_figures("Two students, with 1 stranger's essay", essays.with_strangers(2, 1))


def genre_figures(corpora, engine, library, cast):
    """Simulated classes of every size and length. About half are of the few writers whom the encoder has read."""
    method, rows, pointers = Method("en", DEFAULT, PARSED if corpora.use_encoder is False else ALL_INPUTS), [], []
    tests = cache(partial(performance, engine.tests))
    for number in range(corpora.sample or SIMULATED):
        case = simulate_class(cast, f"benchmark {number}")
        [scores] = library.scores([case], engine.embeddings["en"])
        ratios = Answers.of(engine, method, scores, np.array(case.claimed)).ratios
        for text, student in enumerate(case.claimed):
            ratio, is_own = (
                ratios.log10_lr[text, student],
                case.questioned[text][0][:2] == case.writers[student][0][0][:2],
            )
            rows.append(("", is_own, ratio, verdict_of(ratio, tests(ratios.situations[text].rounded)) == "flagged", 0))
        pointers.append(class_outcome(engine.shipped_rules.classes, TriedClass.of(engine, method, case, scores)))
    table, found = as_table(pointers), figures(np.array(rows, ROW))[:-1]
    for kind in ("classmate", "pair"):
        found += [table[f"{kind} wrongly"].mean(), table[f"{kind} found"].sum() / max(1, table[f"{kind} there"].sum())]
    return found


def print_genres(table):
    pointers = "Classes with a wrong classmate", "Classmate found", "Classes with a wrong pair", "Shared hand found"
    print_row("Genre left out of the engine", "AUC", "Cllr", "Others flagged", "Honest flagged", *pointers, header=True)
    for name, row in {**table, "Mean": np.mean(list(table.values()), axis=0)}.items():
        print_row(name, *(f"{value:.3f}" for value in row[:2]), *(f"{value:.1%}" for value in row[2:]))


def print_speed(corpora):
    """No corpus has 300 students, so bloggers stand in, each with four texts."""
    writers = [texts[:4] for texts in corpora.pool("blogs").values() if min(map(len, texts[:4])) > 2400]
    writers = writers[: corpora.sample or 300]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part, chosen in (("known", slice(3)), ("claimed", slice(3, 4))):
            write_texts(folder / part, [(f"s{n}", text) for n, own in enumerate(writers) for text in own[chosen]])
        parse = spacy_alone(folder)
        whole = timed(
            STYLOTREE, "screen", folder / "known", folder / "claimed", "--json", *encoder_option(corpora.use_encoder)
        )
    print_row("Students", "spaCy's parse", "stylotree screen", "Ratio", "Memory", header=True)
    seconds = f"{parse:.0f} s", f"{whole.seconds:.0f} s"
    print_row(len(writers), *seconds, f"{whole.seconds / parse:.2f}", f"{whole.gigabytes:.1f} GB")


def main():
    parser = arguments(__doc__, "classes of each kind, or students for the speed", encoder=True)
    parser.add_argument("--only", choices=["essays", "shipped", "genres", "speed"])
    add_fold_options(parser)
    options, table = parser.parse_args(), {}
    corpora = Corpora.of(options)
    apart = LeftOut(corpora, options, tried_classes, fit_classes, lambda rules: rules.classes)
    if options.only in (None, "essays"):
        print_essays(corpora, whole_engine(apart, apart.folds.library.pools["essays"].fold))
    if options.only in (None, "shipped"):
        print_essays(corpora, load_engine(shipped_engine()))
    for fold in apart.chosen if options.only in (None, "genres") else ():
        engine = whole_engine(apart, fold)
        for cast in left_out(apart.folds, fold):
            table[cast.pool.name] = genre_figures(corpora, engine, apart.folds.library, cast)
    if table:
        print_genres(table)
    if options.only in (None, "speed"):
        print_speed(corpora)


if __name__ == "__main__":
    main()
