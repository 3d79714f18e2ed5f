import pytest

from stylotree.base.errors import StylotreeError
from stylotree.features.layers import LabelledTrees
from stylotree.parsing.parsers import NO_PARSER, ParserChoice


def masked(language, text):
    [trees] = ParserChoice(NO_PARSER, language).load().parse([text])
    return " ".join(LabelledTrees(trees).labels("Masked"))


def test_trees_are_flat_and_keep_their_sentences():
    parser = ParserChoice(NO_PARSER).load()
    trees, empty = parser.parse(["The dog ate 3 pies. It slept!", ""])
    assert parser.version.startswith("No parser")
    assert " ".join(trees.labels[n] for n in trees.pos) == "PART X X NUM X PUNCT PART X PUNCT"
    assert (trees.head.tolist(), trees.sentence_starts.tolist()) == (list(range(9)), [0, 6])
    assert {trees.labels[n] for n in [*trees.tag, *trees.relation]} == {""}
    assert len(empty) == 0


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "Der Hund und die Katze.", "der X und die X ."),
        ("tr", "Kedi ve köpek.", "X ve X ."),
        ("no", "Hunden og katten.", "X og X ."),
        ("zh", "猫的狗。", "X 的 X 。"),
        ("ja", "猫の犬。", "X の X 。"),
        ("ko", "고양이 그리고 강아지.", "X 그리고 X ."),
        ("sw", "Paka na mbwa 2.", "X X X NUM ."),
    ],
)
def test_any_language_is_split_and_masked(language, text, expected):
    assert masked(language, text) == expected


def test_a_language_with_no_model_names_the_way_round():
    with pytest.raises(StylotreeError, match="--parser none"):
        ParserChoice("spacy", "tr").load()
