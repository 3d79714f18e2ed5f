"""The verification problems: PAN's, and those built from the pools."""

from dataclasses import dataclass, field

from stylotree.evidence.formats import extract


@dataclass(frozen=True)
class Pair:
    known: list[str]
    questioned: str
    same: bool


@dataclass(frozen=True)
class PairSet:
    name: str
    pairs: list[Pair]
    reference: list[tuple[str, str]] = field(default_factory=list)
    language: str = "en"


def pan_pairs(folder):
    def text(path):
        return extract("txt", path.read_bytes(), None).text

    truth = (folder / "truth.txt").read_text(encoding="utf-8-sig").splitlines()
    return [
        Pair(
            list(map(text, sorted((folder / name).glob("known*")))), text(folder / name / "unknown.txt"), answer == "Y"
        )
        for name, answer in map(str.split, filter(str.strip, truth))
    ]


def as_reference(pairs):
    """Each problem's known side is one writer's, with the questioned text where that is theirs too."""
    return [(str(n), text) for n, pair in enumerate(pairs) for text in [*pair.known, *[pair.questioned] * pair.same]]


def early_against_late(writers, known=1):
    """Each writer's first texts against their own last, and against the next writer's."""
    writers = [texts for texts in writers if len(texts) > known]
    return [
        Pair(texts[:known], other[-1], other is texts)
        for texts, following in zip(writers, [*writers[1:], writers[0]], strict=True)
        for other in (texts, following)
    ]


def english_sets(corpora):
    pan = corpora.folder / "pan-verification"
    yield [PairSet("blog-pairs", pan_pairs(corpora.folder / "blog-pairs"))]
    yield [PairSet("PAN15", pan_pairs(pan / "2015-test"))]
    yield [PairSet("PAN14 novels", pan_pairs(pan / "2014-novels-test"))]
    yield [PairSet("PAN13", pan_pairs(pan / "2013-test"))]


def language_sets(corpora):
    """Each half of a set is the reference for the other."""
    for name, folder, language in (
        ("Dutch essays", "du_essays", "nl"),
        ("Dutch reviews", "du_reviews", "nl"),
        ("Spanish articles", "sp_articles", "es"),
        ("Greek articles", "gr_articles", "el"),
    ):
        pairs = pan_pairs(corpora.folder / "pan14-languages" / folder)
        halves = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
        yield [PairSet(name, own, as_reference(other), language) for own, other in (halves, halves[::-1])]
        if language == "es":
            yield [PairSet(f"{name}, no reference", pairs, [], language)]
    novelists = [texts for texts in corpora.pool("novels-german").values() if len(texts) > 4]
    halves = novelists[::2], novelists[1::2]
    yield [
        PairSet(
            "German novels",
            [
                pair
                for last in (1, 2)
                for pair in early_against_late([texts[: len(texts) + 1 - last] for texts in own], 3)
            ],
            [(str(number), text) for number, texts in enumerate(other) for text in texts],
            "de",
        )
        for own, other in (halves, halves[::-1])
    ]


def development_sets(corpora):
    for name in ("2015-train", "2014-novels-train", "2013-train"):
        yield [PairSet(name, pan_pairs(corpora.folder / "pan-verification" / name))]
