"""Reading the benchmark corpora, and parsing each text only once across runs."""

import argparse
import csv
from dataclasses import dataclass
from pathlib import Path

from stylotree.base.progress import silent
from stylotree.case.cache import CaseCache
from stylotree.case.screening import screen
from stylotree.case.settings import settings_of
from stylotree.case.store import Case
from stylotree.evidence.authors import submissions
from stylotree.evidence.intake import canonical_text
from stylotree.evidence.sources import Delivery
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.workflow.evidence import use_exactly
from stylotree.training.pool_files import read_writers


@dataclass(frozen=True)
class Problem:
    """Pairs of author and canonical text. A questioned text's author is "" if it is no candidate's."""

    known: list[tuple[str, str]]
    questioned: list[tuple[str, str]]
    language: str = "en"

    def without(self, candidate):
        return Problem(
            [(author, text) for author, text in self.known if author != candidate],
            [("" if author == candidate else author, text) for author, text in self.questioned],
        )


class Corpora:
    def __init__(self, folder, cache=None):
        self.folder = folder
        self.parser = SpacyParser()
        self.cache = Case.open_or_create(cache, "Benchmark parses")

    def trees(self, texts, language="en"):
        parser = self.parser if language == "en" else SpacyParser(language=language)
        return list(CaseCache(self.cache).parse_texts(texts, parser, silent))

    def known(self, name):
        files = submissions(Delivery.of_paths([self.folder / name / "known"]), "known")[0]
        return [(file.author, canonical_text(file.name, file.data)) for file in files]

    def problem(self, name, variant=""):
        with (self.folder / name / f"truth{variant}.csv").open(encoding="utf-8") as truth:
            rows = list(csv.DictReader(truth))
        folder = self.folder / name / f"questioned{variant}"
        return Problem(self.known(name), [(row["author"], read(folder / row["file"])) for row in rows])

    def screened(self, name, variant=""):
        """The problem as the product takes it, after the intake checks. A refused questioned text is empty."""
        folder = self.folder / name
        with (folder / f"truth{variant}.csv").open(encoding="utf-8") as truth, Case.open_or_create(None, name) as case:
            known, questioned = (Delivery.of_paths([folder / part]) for part in ("known", f"questioned{variant}"))
            use_exactly(case, {"known": known, "disputed": questioned})
            screen(case)
            texts = {document.name: case.content(document).canonical for document in case.documents("disputed")}
            return Problem(
                [(document.author, case.content(document).canonical) for document in case.documents("known")],
                [(row["author"], texts.get(row["file"], "")) for row in csv.DictReader(truth)],
                settings_of(case).parser.language,
            )

    def pool(self, name, first=0, stop=None):
        """Some of a pool's authors, each with their texts in order."""
        writers = read_writers(self.folder / f"pool-{name}.jsonl.xz")
        return {f"{name} {number}": texts for number, texts in list(enumerate(writers))[first:stop]}

    def case(self, name):
        """A case file of its own beside the cache, so that a whole command resumes too."""
        return self.cache.path and self.cache.path.with_stem(f"{self.cache.path.stem} {name}")


def read(path):
    return canonical_text(path.name, path.read_bytes())


def write_texts(folder, texts):
    """From pairs of author and text, as one sub-folder per author."""
    for number, (author, text) in enumerate(texts):
        (folder / author).mkdir(parents=True, exist_ok=True)
        (folder / author / f"{number:04}.txt").write_text(text, encoding="utf-8")
    return folder


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--cache", type=Path, help="a file that keeps parses between runs")
    return parser


def print_row(*cells, header=False):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if header:
        print("|" + "---|" * len(cells))
