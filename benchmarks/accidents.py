"""How often outsiders are named, when they share with one of three candidates something that is not style.

The whole product runs, cleaning included, on writers who are outside the shipped model's fit.
"""

import html
import re
import tempfile
import textwrap
from pathlib import Path

import numpy as np

import stylotree
from benchmarks.corpora import Corpora, arguments, print_row, write_texts
from stylotree.base.progress import silent
from stylotree.training.pool_files import PoolFile, read_pool

GENRES, OUTSIDERS, TRIALS = ("blogs", "essays", "lists", "reviews"), 30, 2
HEADINGS = ("Summary", "What happened", "People involved", "Action taken", "Further remarks")


def form(text):
    sentences = re.split(r"(?<=[.!?]) ", text)
    parts = np.array_split(sentences, len(HEADINGS))
    return "\n\n".join(f"{heading}\n{' '.join(part)}" for heading, part in zip(HEADINGS, parts, strict=True))


ACCIDENTS = {
    "Nothing": str,
    "All capitals": str.upper,
    "Five headings of a form": form,
    "Numbered lines": lambda text: "\n".join(f"{n}. {line}" for n, line in enumerate(textwrap.wrap(text, 70), 1)),
    "No capitals": str.lower,
    "HTML entities": html.escape,
    # The fit simulates nothing like the last two.
    "“&” for “and”": lambda text: re.sub(r"\band\b", "&", text),
    "A pause mark after every comma": lambda text: text.replace(", ", ", (pause) "),
}


def outsiders_named(writers, accident, case):
    suspect, *rivals = [texts for texts in writers if len(texts) > 3][:3]
    outsiders = [texts[-1] for texts in writers if texts is not suspect and texts not in rivals][:OUTSIDERS]
    known = [("Suspect", accident(text)) for text in suspect[:3]]
    known += [(f"Rival {number}", text) for number, texts in enumerate(rivals) for text in texts[:3]]
    with tempfile.TemporaryDirectory() as scratch:
        folders = (
            write_texts(Path(scratch) / "known", known),
            write_texts(Path(scratch) / "disputed", (("", accident(text)) for text in outsiders)),
        )
        return [result.author is not None for result in stylotree.attribute(*folders, case=case).results]


def main():
    options = arguments(__doc__).parse_args()
    corpora, pools = Corpora(options.data, options.cache), {}
    for name in GENRES:
        pool = read_pool(options.data / f"pool-{name}.jsonl.xz", PoolFile(name, name, ""), corpora.cache, silent)
        pools[name] = [[text.text for text in own] for own in pool.parts["test"].texts.values()]
    print_row("Shared", *(name.capitalize() for name in GENRES), "All", header=True)
    for title, accident in ACCIDENTS.items():
        named = [
            [
                flag
                for trial in range(TRIALS)
                for flag in outsiders_named(writers[:: (-1) ** trial], accident, corpora.case(f"accidents {name}"))
            ]
            for name, writers in pools.items()
        ]
        print_row(title, *(f"{sum(own)} of {len(own)}" for own in named), f"{np.mean(np.concatenate(named)):.1%}")


if __name__ == "__main__":
    main()
