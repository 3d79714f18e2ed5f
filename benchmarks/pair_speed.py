"""Judging two 1,000-word texts with the models loaded, against one float32 pass of all of roberta-base over both."""

import statistics
import time

import torch

from benchmarks.corpora import Corpora, arguments, print_row
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import silent
from stylotree.case.cache import CaseCache
from stylotree.case.store import Case
from stylotree.evidence.canonical import fold
from stylotree.evidence.language import ENGLISH
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.method import StatedKinds
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.parsers import SPACY
from stylotree.questions.verification.admission import objection
from stylotree.questions.verification.verifier import Verifier
from stylotree.style.pretrained import ROBERTA, pretrained_folder, quiet_transformers


def main():
    options = arguments(__doc__, "timings of each").parse_args()
    corpora = Corpora(options.data)
    texts = [" ".join(" ".join(own).split()[:1000]) for own in corpora.pool("blogs", 0, 2).values()]
    transformers, folder = quiet_transformers(), pretrained_folder(ROBERTA)
    tokenizer, roberta = (
        transformers.AutoTokenizer.from_pretrained(folder),
        transformers.AutoModel.from_pretrained(folder),
    )
    engine = load_engine(shipped_engine())
    method = engine.method(ENGLISH, SPACY, DEFAULT, StatedKinds(), encoder=True)

    @torch.inference_mode()
    def one_pass():
        for tokens in tokenizer(texts, truncation=True, max_length=512, return_overflowing_tokens=True)["input_ids"]:
            roberta(torch.tensor([tokens]))

    def verify():
        known, questioned = map(fold, texts)
        assert objection([("known", known)], ("questioned", questioned)) is None
        first, second = corpora.parser.parse([known, questioned])
        with Case.open_or_create(None, "no encodings kept") as case:
            Verifier(engine, CaseCache(case).encoder(ROBERTA, silent)).judge(method, [first], second)

    seconds = {}
    for name, work in {
        "One pass of roberta-base": one_pass,
        "Parsing, encoding, judging and explaining": verify,
    }.items():
        times = []
        for _ in range(1 + (options.sample or 5)):
            started = time.perf_counter()
            work()
            times.append(time.perf_counter() - started)
        seconds[name] = statistics.median(times[1:])
    print_row("Work", "Seconds", "Ratio", header=True)
    for name, taken in seconds.items():
        print_row(name, f"{taken:.2f}", f"{taken / seconds['One pass of roberta-base']:.2f}")


if __name__ == "__main__":
    main()
