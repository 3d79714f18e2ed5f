"""CCAT50 from raw files to verdicts, against spaCy alone parsing the same files on the same cores."""

import argparse
import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from benchmarks.corpora import print_row, read
from stylotree.parsing.download import model_folder
from stylotree.parsing.spacy_parser import UNUSED_COMPONENTS


def spacy_alone(corpus):
    import spacy

    nlp = spacy.load(model_folder(), exclude=UNUSED_COMPONENTS)
    texts = (read(path) for path in sorted(corpus.rglob("*.txt")))
    for _ in nlp.pipe(texts, n_process=os.cpu_count(), batch_size=32):
        pass


def run(command):
    """Seconds, and the peak of the memory of all its processes in GB."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(member.memory_info().rss for member in [process, *process.children(recursive=True)]))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, peak / 1e9


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--baseline", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    corpus = options.data / "ccat50"
    if options.baseline:
        spacy_alone(corpus)
        return
    stylotree = Path(sys.executable).with_name("stylotree")
    runs = {
        "spaCy alone": run([sys.executable, "-m", "benchmarks.speed", options.data, "--baseline"]),
        "`stylotree attribute`": run([stylotree, "attribute", corpus / "known", corpus / "questioned", "--json"]),
    }
    print_row("Work", "Seconds", "Ratio", "Peak memory", header=True)
    for name, (seconds, memory) in runs.items():
        print_row(name, f"{seconds:.0f}", f"{seconds / runs['spaCy alone'][0]:.2f}", f"{memory:.1f} GB")


if __name__ == "__main__":
    main()
