"""Wrote format-1-edited.stylotree. It runs only on Stylotree 0.1.0, the last to save that format."""

import sys
from pathlib import Path

from stylotree.report.contents import Example, Quotation
from stylotree.workflow.attribution import run_attribution
from stylotree.workflow.cases import EXAMPLE_FOLDER

from case_files import exclude_passage
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.features.sentences import Sentence
from stylotree.published.recipe import PAPER
from stylotree.workflow import evidence, pins, settings, verification

MARKUP = "![x](leak.png) <img src=leak.png> **b**"
NOTICE = "\n\nThis note was pinned to the board by the shed, and will be taken down after two weeks.\n"


def read(name: str) -> str:
    return (EXAMPLE_FOLDER / name).read_text()


with Case.open_or_create(Path(sys.argv[1]), "Edited") as case:
    for folder, author in {"Colin": "Colin", "Dev": "Dev", "Marjorie": MARKUP}.items():
        files = sorted((EXAMPLE_FOLDER / "known" / folder).iterdir())[:4]
        uploads = [(f"{folder} {f.name}", (f.read_text() + NOTICE * (folder == "Dev")).encode()) for f in files]
        evidence.add_delivery(case, Delivery.of_uploads(uploads), "known", author)
    quoted = " ".join(read("known/Colin/1 water.txt").split()[:45])
    disputed = {
        "letter.txt": read("disputed/letter about the treasurer.txt"),
        "quoting.txt": f"{read('disputed/note on the gate.txt')}\n{quoted}\n\nFish &amp; chips were had by all.",
        "short.txt": "Too few words.",
    }
    evidence.add_delivery(case, Delivery.of_uploads((n, t.encode()) for n, t in disputed.items()), "disputed")
    exclude_passage(case, case.documents("disputed")[0], "Seed and fertiliser")
    settings.adopt(case, PAPER)
    parser = run_attribution(case).parser

    letter = case.documents("disputed")[0]
    sentence = Sentence.around(case.trees(letter.text_hash, parser), (0, 1))
    pins.add_pins(case, parser, Example("an opening", [Quotation(letter, sentence)]))
    refused, withdrawn = (verification.Request("short.txt", (number,), 15) for number in (1, 2))
    verification.add_requests(case, [refused, withdrawn])
    verification.run_verifications(case)
    verification.withdraw_request(case, withdrawn)
    evidence.remove_documents(case, case.documents("known")[-1:])
    case.connection.execute("VACUUM")
