from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings, strategies

from builders import forest, tree
from samples import PAPER_TREE, notations, random_rows
from stylotree.base.errors import StylotreeError
from stylotree.features.layers import LabelledTrees
from stylotree.features.sngrams import TYPES, SnGrams

# The tree behind Tables 2 and 3 of the mixed sn-gram paper, with its tags.
TABLES = {
    "Word": """went[neighbor, restaurant]; went[neighbor[The]]; went[restaurant[to]]; went[restaurant[a]];
        went[restaurant[new]]; went[restaurant[weekend]]; restaurant[to, a]; restaurant[to, new];
        restaurant[to, weekend]; restaurant[a, new]; restaurant[a, weekend]; restaurant[new, weekend];
        restaurant[weekend[last]]""",
    "POS": """VBZ[NOUN, NOUN]; VBZ[NOUN[DET]]; VBZ[NOUN[ADP]]; VBZ[NOUN[DET]]; VBZ[NOUN[ADJ]]; VBZ[NOUN[NOUN]];
        NOUN[ADP, DET]; NOUN[ADP, ADJ]; NOUN[ADP, NOUN]; NOUN[DET, ADJ]; NOUN[DET, NOUN]; NOUN[ADJ, NOUN];
        NOUN[NOUN[ADJ]]""",
    "DR": """root[nsubj, obl]; root[nsubj[det]]; root[obl[case]]; root[obl[det]]; root[obl[amod]]; root[obl[nmod]];
        obl[case, det]; obl[case, amod]; obl[case, nmod]; obl[det, amod]; obl[det, nmod]; obl[amod, nmod];
        obl[nmod[amod]]""",
    "Word-POS": """went[NOUN, NOUN]; went[NOUN[DET]]; went[NOUN[ADP]]; went[NOUN[DET]]; went[NOUN[ADJ]];
        went[NOUN[NOUN]]; restaurant[ADP, DET]; restaurant[ADP, ADJ]; restaurant[ADP, NOUN]; restaurant[DET, ADJ];
        restaurant[DET, NOUN]; restaurant[ADJ, NOUN]; restaurant[NOUN[ADJ]]""",
    "Word-DR": """went[nsubj, obl]; went[nsubj[det]]; went[obl[case]]; went[obl[det]]; went[obl[amod]];
        went[obl[nmod]]; restaurant[case, det]; restaurant[case, amod]; restaurant[case, nmod];
        restaurant[det, amod]; restaurant[det, nmod]; restaurant[amod, nmod]; restaurant[nmod[amod]]""",
    "POS-DR": """VBZ[nsubj, obl]; VBZ[nsubj[det]]; VBZ[obl[case]]; VBZ[obl[det]]; VBZ[obl[amod]]; VBZ[obl[nmod]];
        NOUN[case, det]; NOUN[case, amod]; NOUN[case, nmod]; NOUN[det, amod]; NOUN[det, nmod]; NOUN[amod, nmod];
        NOUN[nmod[amod]]""",
}


@pytest.mark.parametrize("name", TABLES)
def test_the_papers_tables(name):
    assert notations(PAPER_TREE, name, 3, lowercase=False) == Counter(map(str.strip, TABLES[name].split(";")))


def brute_force(rows, name, size, max_children):
    column = {"Word": 0, "POS": 1, "DR": 2}
    top, below = column[name.split("-")[0]], column[name.split("-")[-1]]
    nodes = range(len(rows))
    children = {node: [n for n in nodes if rows[n][3] == node and n != node][:max_children] for node in nodes}

    def write(node, chosen, field):
        inside = [write(child, chosen, below) for child in children[node] if child in chosen]
        return rows[node][field] + (f"[{', '.join(inside)}]" if inside else "")

    found = Counter()
    for chosen in combinations(nodes, size):
        tops = set(chosen) - {child for node in chosen for child in children[node]}
        if len(tops) == 1:
            found[write(tops.pop(), chosen, top)] += 1
    return found


@strategies.composite
def sentences(draw):
    """Any tree of up to ten words, crossing arcs included, with few labels so that sn-grams repeat."""
    order = draw(strategies.permutations(range(draw(strategies.integers(1, 10)))))
    heads = {node: order[draw(strategies.integers(0, max(0, n - 1)))] for n, node in enumerate(order)}
    label = strategies.integers(0, 2)
    return [(*(f"{layer}{draw(label)}" for layer in "wPr"), heads[node]) for node in range(len(order))]


@given(
    strategies.lists(sentences(), min_size=1, max_size=3),
    strategies.sampled_from(TYPES),
    strategies.integers(2, 5),
    strategies.sampled_from([1, 2, 3, 5, 99]),
)
@settings(max_examples=400)
def test_counts_agree_with_a_naive_enumeration(text, name, size, limit):
    expected = sum((brute_force(rows, name, size, limit) for rows in text), Counter())
    assert notations(forest(text), name, size, max_children=limit) == expected


@pytest.mark.parametrize("seed", range(10))
def test_keys_and_notations_correspond_one_to_one(seed):
    text = LabelledTrees(tree(*random_rows(seed)))
    for name in TYPES:
        family = SnGrams.of_type(name, [2, 3, 4])
        pairs = [
            (key, family.describe(text, place).notation)
            for group in family.find(text)
            for key, place in zip(group.keys.tolist(), group.places, strict=True)
        ]
        assert Counter(notation for _, notation in pairs) == Counter(family.notations(text))
        assert len(set(pairs)) == len({key for key, _ in pairs}) == len({notation for _, notation in pairs})


def test_only_the_first_five_children_count_by_default():
    star = tree(("v", "VERB", "root", 0), *((word, "NOUN", "obj", 0) for word in "abcdefg"))
    assert sorted(notations(star, "Word", 2)) == ["v[a]", "v[b]", "v[c]", "v[d]", "v[e]"]


def test_words_are_lower_cased_and_the_notations_marks_escaped():
    marks = tree(("Go", "VERB", "root", 0), (",", "PUNCT", "punct", 0), ("[\\]", "X", "dep", 0))
    assert list(notations(marks, "Word", 3)) == [r"go[\,, \[\\\]]"]


@pytest.mark.parametrize(
    ("name", "place", "reading", "content"),
    [
        ("POS-Word", [1, 0], "a noun modified by “such”", False),
        ("POS-Word", [2, 1, 0], "a verb that governs “men” (which governs “such”)", True),
        ("DR-POS", [2, 1, 3], "a sentence's main word that governs a noun and a punctuation mark", False),
        ("Word-DR", [2, 1], "“err” that governs a subject", True),
    ],
)
def test_plain_english_readings(name, place, reading, content):
    rows = ("Such", "ADJ", "amod", 1), ("men", "NOUN", "nsubj", 2), ("err", "VERB", "ROOT", 2), (".", "PUNCT", "p", 2)
    description = SnGrams.of_type(name, [2, 3]).describe(LabelledTrees(tree(*rows)), np.array(place))
    assert (description.reading, description.has_content_word) == (reading, content)


@pytest.mark.parametrize("arguments", [("Lemma", [2]), ("POS", [1]), ("POS", [40]), ("POS", []), ("POS", [2], 0)])
def test_bad_settings_are_explained(arguments):
    with pytest.raises(StylotreeError, match="Choose"):
        SnGrams.of_type(*arguments)
