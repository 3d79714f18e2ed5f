import numpy as np
import pytest

from builders import invented_prose
from stylotree.parsing.no_parser import NoParser
from stylotree.style.encoder import WINDOW_WORDS, Encoder


def parsed(*texts):
    return list(NoParser().parse(texts))


def test_each_window_is_kept_and_none_is_encoded_twice(tiny_encoder, monkeypatch):
    [text], encoder = parsed(invented_prose(0, 0, sentences=30)), Encoder(tiny_encoder, {})
    first = encoder.states([text])
    assert (first.shape, len(encoder.encodings)) == ((1, 2, 32), -(-text.is_word().sum() // WINDOW_WORDS))
    monkeypatch.setattr("stylotree.style.encoder._encode", lambda *_: pytest.fail("encoded again"))
    np.testing.assert_array_equal(encoder.states([text]), first)


def test_the_encoder_reads_the_end_of_a_text_and_not_its_capitals(tiny_encoder):
    text = invented_prose(0, 0, sentences=30)
    plain, capitals, longer = Encoder(tiny_encoder, {}).states(parsed(text, text.upper(), f"{text} And so it ends."))
    np.testing.assert_array_equal(capitals, plain)
    assert np.abs(longer - plain).max() > 1e-3
