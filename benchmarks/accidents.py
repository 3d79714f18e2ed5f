"""How often outsiders are named, when they share with one of three candidates something that is not style.

The whole product runs, cleaning included, on writers who are outside the shipped model's fit.
"""

import html
import json
import lzma
import random
import re
import tempfile
import textwrap
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np

import stylotree
from benchmarks.corpora import Corpora, arguments, print_row, write_texts
from stylotree.evidence.canonical import fold, words
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content

GENRES, OUTSIDERS, TRIALS = ("blogs", "lists", "usenet", "fanfic"), 30, 2
HEADINGS = ("Summary", "What happened", "People involved", "Action taken", "Further remarks")
NAMES = ("Ann Reed", "Benedict Oak", "Carla de Witt", "Dev Rao", "Edith Mary Stone", "Farid Khan", "Gwen Price")
PLACES = ("Leeds", "North Berwick", "Truro", "Market Harborough", "Ely")
# An insertion weighs most in a short text.
SHORT_WORDS, PASTED_WORDS = 150, 60
SAMPLED_TEXTS, SAMPLED_CHARACTERS = 60, 6000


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
    "“&” for “and”": lambda text: re.sub(r"\band\b", "&", text),
    "A pause mark after every comma": lambda text: text.replace(", ", ", (pause) "),
    "A bare word after every comma": lambda text: text.replace(", ", ", pause "),
}


def log_line(draw):
    event = draw.choice(
        ["Failed password for invalid user admin", "Connection closed by peer", "Accepted key for root"]
    )
    time = ":".join(f"{draw.randrange(24):02}" for _ in range(3))
    origin = f"10.0.{draw.randrange(256)}.{draw.randrange(256)} port {draw.randrange(1024, 65536)}"
    return f"Mar {draw.randint(1, 28)} {time} web01 sshd[{draw.randrange(9999)}]: {event} from {origin}"


def figures(draw):
    return f"{draw.choice(PLACES)}  {draw.randrange(9999):,}  {draw.random() * 99:.2f}  {draw.random():.1%}"


def stack_frame(draw):
    call, line = draw.choice(["load", "parse", "render", "commit"]), draw.randrange(999)
    return f'  File "/srv/app/{call}.py", line {line}, in {call}\n    result = {call}(rows[{draw.randrange(9)}])'


def formula(draw):
    (signer, witness), (home, town) = draw.sample(NAMES, 2), draw.sample(PLACES, 2)
    return (
        f"I, {signer}, of {draw.randint(1, 99)} High Street, {home}, do solemnly declare on {draw.randint(1, 28)} May "
        f"{draw.randint(1990, 2024)} before {witness}, a commissioner for oaths at {town}, that the said {signer} has "
        f"read the foregoing, in witness whereof {witness} has hereunto set hand and seal at {town}."
    )


def inserting(line, count):
    """After the middle sentence, and different in each text."""

    def insert(text):
        draw, sentences = random.Random(text), re.split(r"(?<=[.!?]) ", text)
        half = len(sentences) // 2
        lines = "\n".join(line(draw) for _ in range(count))
        return "\n\n".join([" ".join(sentences[:half]), lines, " ".join(sentences[half:])])

    return insert


INSERTIONS = {
    "Nothing": str,
    "Three lines of a log": inserting(log_line, 3),
    "Four rows of figures": inserting(figures, 4),
    "Program output": inserting(stack_frame, 3),
    "A legal formula": inserting(formula, 1),
}


def shortened(text):
    return " ".join(text.split()[:SHORT_WORDS])


def pasted(text, known, count):
    """With pieces from all over the known texts."""
    draw, size, own = random.Random(text), PASTED_WORDS // count, text.split()
    for place in sorted(draw.choices(range(len(own)), k=count), reverse=True):
        source = draw.choice(known).split()
        start = draw.randrange(max(1, len(source) - size))
        own[place:place] = source[start : start + size]
    return " ".join(own)


def trials():
    """Each with what it does to the suspect's known texts, and to an outsider's text given those."""
    for title, change in ACCIDENTS.items():
        yield title, lambda known, f=change: list(map(f, known)), lambda text, _, f=change: f(text)
    for title, change in INSERTIONS.items():
        yield (
            f"{title}, in {SHORT_WORDS} words",
            lambda known, f=change: [*map(f, known[:2]), *known[2:]],
            lambda text, _, f=change: f(shortened(text)),
        )
    for count in (6, 10):
        title = f"{PASTED_WORDS} known words in {count} pieces, in {SHORT_WORDS} words"
        yield title, list, lambda text, known, count=count: pasted(shortened(text), known, count)


def print_cleaning(data):
    print_row("Pool", "Words", "Left out", "Most of it as", header=True)
    all_words = all_lost = 0
    for path in sorted(data.glob("pool-*.jsonl.xz")):
        with lzma.open(path) as lines:
            texts = [json.loads(line)["text"][:SAMPLED_CHARACTERS] for line in islice(lines, 0, 5 * SAMPLED_TEXTS, 5)]
        count, lost = sum(len(words(fold(text))) for text in texts), Counter()
        for text in texts:
            for start, end, reason in cleaned(Content(text)).gaps():
                lost[reason] += len(words(fold(text[start:end])))
        name = path.name.removeprefix("pool-").removesuffix(".jsonl.xz")
        print_row(name, f"{count:,}", f"{lost.total() / count:.2%}", max(+lost, key=lost.get, default=""))
        all_words, all_lost = all_words + count, all_lost + lost.total()
    print_row("All", f"{all_words:,}", f"{all_lost / all_words:.2%}", "")


def outsiders_named(writers, in_known, in_disputed, **options):
    (suspect, *rivals), outsiders = writers[:3], [texts[-1] for texts in writers[3:]]
    known = [("Suspect", text) for text in in_known(suspect[:3])]
    known += [(f"Rival {number}", text) for number, texts in enumerate(rivals) for text in texts[:3]]
    with tempfile.TemporaryDirectory() as scratch:
        folders = (
            write_texts(Path(scratch) / "known", known),
            write_texts(Path(scratch) / "disputed", (("", in_disputed(text, suspect[:3])) for text in outsiders)),
        )
        return [result.author is not None for result in stylotree.attribute(*folders, **options).results]


def main():
    parser = arguments(__doc__, "outsiders in each case", encoder=True)
    parser.add_argument("--cleaning", action="store_true", help="only the share of the pools' words that is left out")
    parser.add_argument("--genres", nargs="+", choices=GENRES, default=GENRES)
    parser.add_argument("--trials", type=int, choices=range(1, TRIALS + 1), default=TRIALS, help="casts of candidates")
    options = parser.parse_args()
    if options.cleaning:
        print_cleaning(options.data)
        return
    corpora, count = Corpora.of(options), 3 + (options.sample or OUTSIDERS)
    pools = {name: list(corpora.unfitted(name, count, texts=4).values()) for name in options.genres}
    print_row("Shared", *(name.capitalize() for name in pools), "All", header=True)
    for title, *changes in trials():
        named = [
            [
                flag
                for trial in range(options.trials)
                for flag in outsiders_named(
                    writers[:: (-1) ** trial], *changes, case=corpora.case(f"accidents {name}"), encoder=options.encoder
                )
            ]
            for name, writers in pools.items()
        ]
        print_row(title, *(f"{sum(own)} of {len(own)}" for own in named), f"{np.mean(np.concatenate(named)):.1%}")


if __name__ == "__main__":
    main()
