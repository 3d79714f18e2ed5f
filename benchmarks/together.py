"""Who sent these messages? Chat writers outside the fit, four candidates, and batches of 200 words, from files."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.corpora import Corpora, arguments, print_row, write_texts
from stylotree import attribute
from stylotree.evidence.canonical import fold, words

WRITERS, CANDIDATES, OUTSIDERS, WORDS, PAGE_LINES = 60, 4, 8, 200, 20


def chat_writers(corpora):
    """Each one's earlier messages, and a batch of the latest."""
    writers = []
    for own in corpora.unfitted("chat", max(corpora.sample or WRITERS, CANDIDATES + OUTSIDERS), 4, True).values():
        messages = [message for text in own for message in text.splitlines() if message.strip()]
        taken = 1 + int(np.searchsorted(np.cumsum([len(words(fold(one))) for one in messages[::-1]]), WORDS))
        writers.append((messages[:-taken], messages[-taken:]))
    return writers


def write_log(path, by_sender):
    lines = (f"[2024-03-25 10:00] <{sender}> {message}\n" for sender, own in by_sender.items() for message in own)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def from_chats(folder, known, asked, options):
    found = attribute(write_log(folder / "known.txt", known), write_log(folder / "asked.txt", asked), **options)
    return {one.file.rpartition(" ")[2]: one.author for one in found.scored}


def from_files(folder, known, asked, options):
    """Known messages by the page, and each questioned one in a file of its own."""
    pages = [
        (name, "\n".join(own[n : n + PAGE_LINES]))
        for name, own in known.items()
        for n in range(0, len(own), PAGE_LINES)
    ]
    write_texts(folder / "known", pages)
    write_texts(folder / "asked", [(name, message) for name, own in asked.items() for message in own])
    options = options | {"together": True, "case": options["case"] or folder / "case"}
    found = {name: attribute(folder / "known", folder / "asked" / name, **options).scored for name in asked}
    return {name: scored[0].author for name, scored in found.items() if scored}


def main():
    parser = arguments(__doc__, "writers", encoder=True)
    parser.add_argument("--rounds", type=int, default=2, help="how often each writer is a candidate")
    parser.add_argument("--files", action="store_true", help="from loose files with --together, not from chats")
    options = parser.parse_args()
    corpora = Corpora.of(options)
    shared = {"encoder": options.encoder, "case": corpora.case("together")}
    writers, draw, own, outside = chat_writers(corpora), random.Random(0), [], []
    for _ in range(options.rounds):
        order = draw.sample(range(len(writers)), len(writers))
        for chosen in zip(*[iter(order)] * CANDIDATES, strict=False):
            others = draw.sample([n for n in order if n not in chosen], OUTSIDERS)
            known, asked = (
                {f"w{n}": writers[n][0] for n in chosen},
                {f"q{n}": writers[n][1] for n in [*chosen, *others]},
            )
            with TemporaryDirectory() as folder:
                named = (from_files if options.files else from_chats)(Path(folder), known, asked, shared)
            own += [(named.get(f"q{n}") == f"w{n}", named.get(f"q{n}") not in (None, f"w{n}")) for n in chosen]
            outside += [named.get(f"q{n}") is not None for n in others]
    print_row(
        "Writers", "Batches", "Named rightly", "Named wrongly", "Outsiders' batches", "Outsiders named", header=True
    )
    rightly, wrongly = np.mean(own, axis=0)
    print_row(len(writers), len(own), f"{rightly:.1%}", f"{wrongly:.1%}", len(outside), f"{np.mean(outside):.1%}")


if __name__ == "__main__":
    main()
