"""Stylotree's time and memory, each beside its baseline in the same run. Give it an idle machine."""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from streamlit.testing.v1 import AppTest

from benchmarks.corpora import print_row
from benchmarks.timing import STYLOTREE, timed
from stylotree.base.locations import app_folder
from stylotree.case.answers import run
from stylotree.case.store import Case
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.ui.frame import PAGES

BASELINES = (sys.executable, "-m", "benchmarks.speed_baselines")


def row(work, seconds, baseline="", against=None, gigabytes=None):
    ratio = (f"{against:.1f}", f"{seconds / against:.3g}") if against else ("", "")
    print_row(work, f"{seconds:.1f}", baseline, *ratio, f"{gigabytes:.1f} GB" if gigabytes else "")


def news(corpus, scratch):
    case, attribute = scratch / "news.stylotree", (STYLOTREE, "attribute", "--json")
    spacy, first = (
        timed(*BASELINES, "spacy", corpus),
        timed(*attribute, corpus / "known", corpus / "questioned", "--case", case),
    )
    row("CCAT50 from raw files to verdicts", first.seconds, "spaCy alone", spacy.seconds, first.gigabytes)

    with Case.open(case) as opened:
        for name in ("model", "verdicts", "attribution"):
            opened.discard_result(name)
        started = time.perf_counter()
        run(opened, [AttributionRequest()])
        parsed = time.perf_counter() - started
    row(
        "The same, already parsed",
        parsed,
        "`CountVectorizer` and `LinearSVC`",
        float(timed(*BASELINES, "strings", case).output),
    )

    extra = scratch / "one more.txt"
    extra.write_text(" ".join(reversed(min((corpus / "questioned").iterdir()).read_text().split())))
    more = timed(*attribute, corpus / "known", corpus / "questioned", extra, "--case", case)
    row("One more disputed text", more.seconds, "the first run", first.seconds, more.gigabytes)
    clicks("CCAT50", case)

    for path in [*sorted((corpus / "known").glob("*/*"))[::10], *sorted((corpus / "questioned").iterdir())[::10]]:
        copy = scratch / "tenth" / path.relative_to(corpus)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    tenth = timed(*attribute, scratch / "tenth/known", scratch / "tenth/questioned", "--case", scratch / "tenth.case")
    row("Ten times the words", first.seconds, "a tenth of CCAT50", tenth.seconds)


def clicks(name, case):
    """Each page is opened, and then each of its lists is changed. Drawing in the browser is not counted."""
    os.environ["STYLOTREE_CASES"] = str(case.parent)
    app, openings, changes = AppTest.from_file(app_folder() / "app.py", default_timeout=600), [], []
    app.query_params["case"] = case.stem
    app.run()

    def seconds(action):
        started = time.perf_counter()
        assert not action.run().exception
        return time.perf_counter() - started

    for page in list(PAGES)[1:]:
        openings.append((seconds(app.switch_page(PAGES[page])), page))
        for label in [box.label for box in app.selectbox if len(box.options) > 1]:
            for box in [box for box in app.selectbox if box.label == label and len(box.options) > 1][:1]:
                changes.append((seconds(box.select_index(1)), f"{page}, “{label}”"))
    row(f"{name}: the slowest first visit to a page ({max(openings)[1]})", max(openings)[0])
    row(f"{name}: the slowest of {len(changes)} clicks ({max(changes)[1]})", max(changes)[0])


def grid(corpus, scratch):
    parse = timed(*BASELINES, "spacy", corpus / "known")
    whole = timed(STYLOTREE, "experiment", corpus / "known", "--json")
    assert len(json.loads(whole.output)["runs"]) == 27
    row(
        "Nine types at 2, 3 and 2+3 on the Federalist Papers, from raw files",
        whole.seconds,
        "spaCy alone",
        parse.seconds,
    )


def blogs(pool, scratch):
    case, disputed = scratch / "blogs.stylotree", sorted((pool.parent / "blog-pairs").glob("*/unknown.txt"))[:3]
    run = timed(STYLOTREE, "attribute", pool, *disputed, "--case", case, "--json")
    row("pool-blogs as a case", run.seconds, gigabytes=run.gigabytes)
    clicks("pool-blogs", case)


PARTS = {"news": (news, "ccat50"), "grid": (grid, "federalist"), "blogs": (blogs, "pool-blogs.jsonl.xz")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--keep", type=Path, help="leave the case files in this empty folder")
    options = parser.parse_args()
    print_row("Work", "Seconds", "Baseline", "Its seconds", "Ratio", "Peak memory", header=True)
    with tempfile.TemporaryDirectory() as scratch:
        for measure, name in map(PARTS.get, options.parts):
            measure(options.data / name, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
