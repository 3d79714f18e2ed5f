"""The options that state the kind of writing on each side."""

import json

import pytest

from builders import invented_prose
from engines import shipped
from samples import LETTER, MARJORIE, NEWS
from stylotree import attribute, verify
from stylotree.cli import main
from stylotree.workflow.example import EXAMPLE_FOLDER

SIDES = {
    "attribute": [MARJORIE.parent, LETTER],
    "verify": [MARJORIE, LETTER],
    "screen": [EXAMPLE_FOLDER / "class/known", EXAMPLE_FOLDER / "class/claimed"],
}


@pytest.mark.parametrize("command", SIDES)
@pytest.mark.parametrize(
    ("options", "differ", "questioned"),
    [
        (["--same-kind", "--questioned-population", "mail"], False, "mail"),
        (["--different-kinds"], True, None),
        (["--population", "essays", "--questioned-population", "chat"], True, "chat"),
    ],
)
def test_the_analysts_word_on_the_kinds_reaches_the_json(command, options, differ, questioned, capsys):
    assert main([command, *map(str, SIDES[command]), "--parser", "none", "--json", *options]) == 0
    printed = json.loads(capsys.readouterr().out)
    result = printed["results"][0]
    alternative = (result if command == "verify" else printed)["alternative"]
    assert (alternative["kinds_differ"], result["kinds"]["is_stated"]) == (differ, True)
    assert alternative["questioned_population"] in ([questioned] if questioned else shipped().populations("en"))
    assert "On the analyst's word" in result["context" if command == "screen" else "reason"]
    assert ("it was told that the kinds differ" in json.dumps(result)) == differ


def test_with_no_option_the_result_says_what_was_assumed_and_claims_no_more_than_for_one_kind(tmp_path):
    (tmp_path / "news.txt").write_text(NEWS)
    (tmp_path / "invented.txt").write_text(invented_prose(0, 0))
    judged, same = (
        verify(MARJORIE, [LETTER, *sorted(tmp_path.glob("*.txt"))], parser="none", different_kinds=differ).results
        for differ in (None, False)
    )
    assert [judged[n].alternative.kinds_differ for n in (0, -1)] == [False, True]
    for one, other in zip(judged, same, strict=True):
        assert min(other.log10_lr, 0) - 0.02 <= one.log10_lr <= max(other.log10_lr, 0) + 0.02
        assert "By the model's measure" in one.reason


def test_the_cases_own_error_rates_are_not_quoted_for_another_kind():
    found = attribute(*SIDES["attribute"], parser="none", different_kinds=True)
    own, shipped_tests = found.reliability(found.results[0])
    assert (found.results[0].error_rates, "of another kind than this text" in own) == (None, True)
    assert "people with two kinds of English writing" in shipped_tests


def test_both_options_at_once_are_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["verify", *map(str, SIDES["verify"]), "--same-kind", "--different-kinds"])
    assert "not allowed with" in capsys.readouterr().err
