"""Real sentences that show a feature in the disputed text and in the leader's writing."""

from collections.abc import Iterable
from itertools import islice

from stylotree.features.sentences import Example, Quotation
from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.result import TextResult
from stylotree.style.classifier.explanation import Feature, FeatureInText

_GOOD_SENTENCE_TOKENS, _SENTENCES_TRIED = 12, 30


def example_of(examination: Examination, result: TextResult, feature: Feature) -> Example | None:
    disputed = _clearest(examination.quotations_from(examination.text_of(result), feature.key))
    known = _clearest(examination.quotations(feature.key, result.ranking[0].author))
    about = f"{feature.description.notation}, {feature.description.reading}"
    return Example(about, list(filter(None, [disputed, known]))) if disputed else None


def shared_example(examination: Examination, result: TextResult, items: Iterable[FeatureInText]) -> Example | None:
    """Of the first sn-gram that has a sentence on both sides."""
    for item in items:
        if item.count and examination.is_sngram(item.feature):
            example = example_of(examination, result, item.feature)
            if example and len(example.quotations) == 2:
                return Example(f"{example.about}, which points to {result.ranking[0].author}", example.quotations)
    return None


def _clearest(quotations: Iterable[Quotation]) -> Quotation | None:
    tried = islice(quotations, _SENTENCES_TRIED)
    return min(tried, key=lambda quoted: abs(len(quoted.sentence.words) - _GOOD_SENTENCE_TOKENS), default=None)
