"""Invented texts and trees that several test files use."""

from collections import Counter

import numpy as np

from builders import random_heads, tree
from stylotree.evidence.checks.screening import Screened, Screening
from stylotree.evidence.document import Submission
from stylotree.evidence.intake import examine
from stylotree.features.layers import LabelledTrees
from stylotree.features.sngrams import SnGrams
from stylotree.workflow.example import EXAMPLE_FOLDER

LETTER = EXAMPLE_FOLDER / "disputed/letter about the treasurer.txt"

MARJORIE, DEV = EXAMPLE_FOLDER / "known/Marjorie", EXAMPLE_FOLDER / "known/Dev"

GERMAN = (
    "Der Vorstand hat am Dienstag beschlossen, dass die Hecke im Herbst geschnitten werden soll, weil sie den "
    "unteren Beeten das Licht nimmt und die Nachbarn sich schon mehrmals beschwert haben."
)

NEWS = (
    "Net revenue of the consolidated group for the third quarter of the fiscal year rose 4.2 percent to 310 "
    "million dollars, Acme Holdings said in a statement on Tuesday. Shares of Acme Holdings closed 12 cents "
    "higher at 41.50 dollars on the Northern Exchange. Analysts at Brown Securities said operating margins of "
    "the chemicals division, hit by higher feedstock costs in Asia, fell to 7.1 percent from 8.4 percent."
)

TEXT_SPEAK = "omg u r so l8 lol, i cant w8 4 the party n i no u luv it, c u 2moro k? dont 4get my stuff plz thx xx"

FORMS = [
    ["Summary:\n", "Background:\n"],
    ["Summary\n", "Background\n\n", "Next steps\n"],
    ["SUMMARY: ", "NEXT STEPS: "],
    ["1. What happened?\n", "2. Who was there?\n"],
    ["What happened? ", "Who was there? ", "What next? "],
    ["summary\n", "background\n", "outcome\n"],
    ["**Summary:** ", "**Terms &amp; costs:** "],
    ["Describe the day.\n", "Name those present.\n", "Give the outcome.\n", "Add any remarks.\n"],
]


def text_of(author, text, role="known"):
    accepted = examine(Submission(f"{author}.txt", text.encode(), role, author))
    return Screened(accepted.document, accepted.content)


def screened(labelled, disputed=()):
    screening = Screening(labelled, "en")
    for text in disputed:
        screening.check_disputed(text)
    screening.check_labelled()
    return [text.content.canonical for text in [*labelled, *disputed]]


PAPER_TREE = tree(
    ("The", "DET", "det", 1),
    ("neighbor", "NOUN", "nsubj", 2),
    ("went", "VBZ", "root", 2),
    ("to", "ADP", "case", 6),
    ("a", "DET", "det", 6),
    ("new", "ADJ", "amod", 6),
    ("restaurant", "NOUN", "obl", 2),
    ("last", "ADJ", "amod", 8),
    ("weekend", "NOUN", "nmod", 6),
)


def notations(trees, name, size, **options):
    return Counter(SnGrams.of_type(name, [size], **options).notations(LabelledTrees(trees)))


def random_rows(seed):
    random = np.random.default_rng(seed)
    heads = random_heads(random, int(random.integers(1, 13)))
    return [(*(prefix + str(random.integers(3)) for prefix in "wPr"), head) for head in heads]
