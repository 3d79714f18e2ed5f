"""The literature behind the methods. A report lists the works that it cites."""

import json
from collections.abc import Iterator, Sequence

from stylotree.likelihood import scale
from stylotree.report.blocks import Block, bullets, heading

WORKS = {
    "Brümmer and du Preez 2006": "Application-independent evaluation of speaker detection. Computer Speech and "
    "Language 20.",
    "Brümmer and others 2007": "Fusion of heterogeneous speaker recognition systems in the STBU submission for the "
    "NIST speaker recognition evaluation 2006. IEEE Transactions on Audio, Speech and Language Processing 15.",
    "Conneau and others 2018": "Word translation without parallel data. Proceedings of ICLR.",
    "Dunning 1993": "Accurate methods for the statistics of surprise and coincidence. Computational Linguistics 19.",
    "Eisenstein and Barzilay 2008": "Bayesian unsupervised topic segmentation. Proceedings of EMNLP.",
    "Liu and others 2019": "RoBERTa: a robustly optimized BERT pretraining approach. arXiv 1907.11692.",
    "Lundberg and Lee 2017": "A unified approach to interpreting model predictions. Proceedings of NeurIPS.",
    "Posadas-Durán and others 2025": "Learning the style via mixed sn-grams: an evaluation in authorship attribution. "
    "AI 6(5), 104.",
    "Smith and Aldridge 2011": "Improving authorship attribution: optimizing Burrows' Delta method. Journal of "
    "Quantitative Linguistics 18.",
    "Vergeer and others 2016": "Numerical likelihood ratios outputted by LR systems are often based on extrapolation: "
    "when to stop extrapolating? Science and Justice 56.",
    "Willis and others 2015": f"{scale.SOURCE.removesuffix(' (2015)')}. European Network of Forensic Science "
    "Institutes.",
}


def cited_in(blocks: Sequence[Block]) -> Iterator[Block]:
    text = json.dumps(blocks, ensure_ascii=False)
    if cited := [f"{work[:-5]} ({work[-4:]}). {title}" for work, title in WORKS.items() if work in text]:
        yield heading("References", 2)
        yield bullets(cited)
