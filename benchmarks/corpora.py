"""Reading the benchmark corpora, and parsing each text only once across runs."""

import argparse
import csv
import json
import lzma
from dataclasses import dataclass
from pathlib import Path

from stylotree.case.store import Case
from stylotree.evidence.canonical import fold
from stylotree.evidence.readers import extract
from stylotree.evidence.sources import Delivery
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.progress import silent
from stylotree.workflow.parses import parse_texts


@dataclass(frozen=True)
class Problem:
    """Pairs of author and canonical text. A questioned text's author is "" if it is no candidate's."""

    known: list[tuple[str, str]]
    questioned: list[tuple[str, str]]

    def without(self, candidate):
        return Problem(
            [(author, text) for author, text in self.known if author != candidate],
            [("" if author == candidate else author, text) for author, text in self.questioned],
        )


class Corpora:
    def __init__(self, folder, cache=None):
        self.folder = folder
        self.parser = SpacyParser()
        self.cache = Case.open(cache) if cache and cache.exists() else Case.create(cache, "Benchmark parses")

    def trees(self, texts):
        return list(parse_texts(self.cache, texts, self.parser, silent))

    def known(self, name):
        files = Delivery.of_paths([self.folder / name / "known"]).by_author_folder()
        return [(file.author, fold(extract(file.name, file.data).text)) for file in files]

    def problem(self, name, variant=""):
        with (self.folder / name / f"truth{variant}.csv").open(encoding="utf-8") as truth:
            rows = list(csv.DictReader(truth))
        folder = self.folder / name / f"questioned{variant}"
        return Problem(self.known(name), [(row["author"], read(folder / row["file"])) for row in rows])

    def pool(self, name, first=0, stop=None):
        """Some of a pool's authors, each with their texts in order."""
        authors = {}
        with lzma.open(self.folder / f"pool-{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
            for row in sorted(map(json.loads, lines), key=lambda row: (row["author"], row["order"])):
                authors.setdefault(row["author"], []).append(row["text"])
        return {author: [fold(text) for text in texts] for author, texts in list(authors.items())[first:stop]}


def read(path):
    return fold(extract(path.name, path.read_bytes()).text)


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--cache", type=Path, help="a file that keeps parses between runs")
    return parser


def print_row(*cells, header=False):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if header:
        print("|" + "---|" * len(cells))
