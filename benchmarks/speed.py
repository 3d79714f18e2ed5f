"""Stylotree's time and memory, each beside its baseline in the same run. Give it an idle machine."""

import argparse
import compileall
import json
import shutil
import sys
import tempfile
import time
from functools import cached_property
from pathlib import Path

import stylotree
from benchmarks.corpora import Corpora, print_row
from benchmarks.rivals import RIVALS, ours, theirs
from benchmarks.timing import BASELINES, STYLOTREE, encoder_option, median, spacy_alone, timed
from stylotree.case.answers import run
from stylotree.case.store import Case
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.workflow.example import EXAMPLE_FOLDER

SPACY, BITIG = "spaCy alone", "bitig's SVM"
SMALL_CASES = {"Federalist": "federalist", "PAN18 en1": "pan18/en1", "German novels": "german-novels"}
COLUMNS = ("Work", "Seconds", "Baseline", "Its seconds", "Ratio", "Peak memory")


def row(work, seconds, baseline="", against=None, gigabytes=None):
    ratio = (f"{against:.3g}", f"{seconds / against:.3g}") if against else ("", "")
    print_row(work, f"{seconds:.3g}", baseline, *ratio, f"{gigabytes:.2f} GB" if gigabytes else "")


def copies(files, folder, depth):
    """Each file with so many of the folders around it."""
    for path in files:
        copy = folder.joinpath(*path.parts[-1 - depth :])
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    return folder


class Parts:
    """Each method in `PARTS` prints some rows. They share the runs that several need."""

    def __init__(self, data, scratch, rival, encoder=None, sample=None):
        self.data, self.scratch, self.rival, self.encoder = data, scratch, rival, encoder_option(encoder)
        self.ccat = data / "ccat50/known", data / "ccat50/questioned"
        if sample:
            self.ccat = self._fewer(max(1, len(list(self.ccat[1].iterdir())) // sample), "sample")
        self.news_case, self.blogs_case = scratch / "news.stylotree", scratch / "blogs.stylotree"

    @cached_property
    def first_run(self):
        return self._attribute(*self.ccat, "--case", self.news_case)

    @cached_property
    def blogs_run(self):
        disputed = sorted(self.data.glob("blog-pairs/*/unknown.txt"))[:3]
        return self._attribute(self.data / "pool-blogs.jsonl.xz", *disputed, "--case", self.blogs_case)

    def news(self):
        first = self.first_run
        row("CCAT50, raw files to verdicts", first.seconds, SPACY, spacy_alone(*self.ccat), first.gigabytes)

    def one_more(self):
        first, extra = self.first_run, self.scratch / "one more.txt"
        extra.write_text(" ".join(reversed(min(self.ccat[1].iterdir()).read_text().split())))
        more = self._attribute(*self.ccat, extra, "--case", self.news_case)
        row("One more disputed text in CCAT50's case", more.seconds, "the first run", first.seconds, more.gigabytes)

    def no_parser(self):
        self._beside_bitig("CCAT50", "ccat50", ["none"], repeats=1)

    def small(self):
        for name, folder in SMALL_CASES.items():
            self._beside_bitig(name, folder, ["spacy", "none"], repeats=3)

    def blogs(self):
        pool, run = self.data / "pool-blogs.jsonl.xz", self.blogs_run
        row("pool-blogs as a case", run.seconds, SPACY, spacy_alone(pool), run.gigabytes)

    def pages(self):
        _ = self.blogs_case.exists() or self.blogs_run
        self._attribute(
            EXAMPLE_FOLDER / "known", EXAMPLE_FOLDER / "disputed", "--case", self.scratch / "example.stylotree"
        )
        large, small = (_page_times(case)["visits"] for case in (self.blogs_case, self.scratch / "example.stylotree"))
        for page in sorted(large, key=large.get, reverse=True)[:3]:
            row(f"pool-blogs: the first visit to {page}", large[page], "the same in the example", small[page])

    def clicks(self):
        _ = self.first_run
        for kind, times in _page_times(self.news_case, "--clicks").items():
            row(f"CCAT50: the slowest of {len(times)} {kind} ({max(times, key=times.get)})", max(times.values()))

    def commands(self):
        """A few texts from an example, and many from a corpus."""
        essays, example = sorted(self.data.glob("class/*/*.txt")), EXAMPLE_FOLDER
        earlier, claimed = (
            copies([path for path in essays if (path.stem == "assignment4") == side], self.scratch / str(side), 1)
            for side in (False, True)
        )
        pairs = copies(sorted(self.data.glob("blog-pairs/B00??/*.txt")), self.scratch / "pairs", 1)
        papers, letter = self.data / "federalist/known", min((example / "disputed").iterdir())
        report = "--report", self.scratch / "report.pdf"
        for name, inputs, *options in [
            ("screen", [example / "class/known", example / "class/claimed"]),
            ("screen", [earlier, claimed]),
            ("group", [example / "complaints/disputed"]),
            ("group", [claimed]),
            ("changes", [example / "takeover/disputed"]),
            ("changes", [papers]),
            ("verify", [example / "known/Marjorie", letter]),
            ("verify", [pairs], "--problems"),
            ("inspect", [example / "known"]),
            ("inspect", [self.data / "class"]),
            ("attribute", [example / "known", example / "disputed"], *report),
            ("attribute", [papers, self.data / "federalist/questioned"], *report),
        ]:
            encoder = self.encoder if name in ("screen", "verify", "attribute") else ()
            own = timed(STYLOTREE, name, "--json", *encoder, *options, *inputs)
            files = [file for path in inputs for file in ([path] if path.is_file() else path.rglob("*.txt"))]
            words = sum(len(file.read_bytes().split()) for file in files)
            work = f"`{' '.join([name, *options[:1]])}` on {round(words, -2):,} words"
            row(work, own.seconds, SPACY, spacy_alone(*inputs), own.gigabytes)

    def fit(self):
        _ = self.first_run
        with Case.open(self.news_case) as opened:
            with opened.transaction() as transaction:
                transaction.execute("DELETE FROM results WHERE holds_text")
            started = time.perf_counter()
            run(opened, [AttributionRequest()])
            seconds = time.perf_counter() - started
        strings = float(timed(*BASELINES, "strings", self.news_case).output)
        row("CCAT50, already parsed", seconds, "`CountVectorizer` and `LinearSVC`", strings)

    def growth(self):
        tenth = self._attribute(*self._fewer(10, "tenth"), "--case", self.scratch / "tenth.stylotree")
        row("Ten times the words", self.first_run.seconds, "a tenth of CCAT50", tenth.seconds)

    def grid(self):
        known = self.data / "federalist/known"
        whole = timed(STYLOTREE, "experiment", known, "--json")
        row("The default experiment on the Federalist Papers, from raw files", whole.seconds, SPACY, spacy_alone(known))

    def _attribute(self, *arguments):
        return timed(STYLOTREE, "attribute", "--json", *self.encoder, *arguments)

    def _fewer(self, step, name):
        """CCAT50's two folders, with one text in so many."""
        known, questioned = sorted(self.ccat[0].glob("*/*"))[::step], sorted(self.ccat[1].iterdir())[::step]
        return copies(known, self.scratch / f"{name} known", 1), copies(questioned, self.scratch / f"{name} asked", 0)

    def _beside_bitig(self, name, folder, parsers, repeats):
        problem = Corpora(self.data).problem(folder)

        def right(leaders):
            return f"{sum(a == b for a, (b, _) in zip(leaders, problem.questioned, strict=True)) / len(leaders):.1%}"

        rivals_leaders, rival = median(lambda: theirs(self.rival, RIVALS["bitig, SVM"], problem), repeats)
        for parser in parsers:
            leaders, own = median(
                lambda parser=parser: ours(self.data / folder, "--parser", parser, *self.encoder), repeats
            )
            work, baseline = (
                f"{name}, `--parser {parser}` ({right(leaders)} right)",
                f"{BITIG} ({right(rivals_leaders)})",
            )
            row(work, own.seconds, baseline, rival.seconds, own.gigabytes)


def _page_times(case, *options):
    return json.loads(timed(sys.executable, "-m", "benchmarks.page_times", case, *options).output)


USUAL_PARTS = ("news", "one-more", "no-parser", "small", "blogs", "pages")
PARTS = (*USUAL_PARTS, "commands", "clicks", "fit", "growth", "grid")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=USUAL_PARTS)
    parser.add_argument("--rival", type=Path, metavar="PYTHON", help="that of an environment with bitig")
    parser.add_argument("--keep", type=Path, help="leave the case files in this empty folder")
    parser.add_argument("--sample", type=int, metavar="N", help="take about so many texts on each side of CCAT50")
    parser.add_argument("--encoder", action=argparse.BooleanOptionalAction, help="default: as the product does")
    options = parser.parse_args()
    if not options.rival and {"no-parser", "small"} & set(options.parts):
        parser.error("the parts no-parser and small need --rival")
    compileall.compile_dir(Path(stylotree.__file__).parent, quiet=1)  # as pip does for it, and for its baselines
    print_row(*COLUMNS, header=True)
    with tempfile.TemporaryDirectory() as scratch:
        parts = Parts(options.data, options.keep or Path(scratch), options.rival, options.encoder, options.sample)
        for name in options.parts:
            getattr(parts, name.replace("-", "_"))()


if __name__ == "__main__":
    main()
