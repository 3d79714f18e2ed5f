import shutil

import hypothesis
import numpy as np
import pytest

from stylotree import attribute
from stylotree.likelihood.method import ENCODED_UP_TO_WORDS
from stylotree.style import encoder
from stylotree.style.pretrained import ROBERTA, pretrained_folder, quiet_transformers
from stylotree.workflow.example import EXAMPLE_FOLDER

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")
_ENCODER_LIMIT = "stylotree.questions.evidence.ENCODED_UP_TO_WORDS"


@pytest.fixture(scope="session", autouse=True)
def sparing_encoder():
    """The encoder is slow. It reads no window twice, and no case of several candidates is small enough for it."""
    encode, states = encoder._encode, {}

    def encode_once(folder, windows):
        if new := [window for window in windows if (folder, window) not in states]:
            states.update(zip([(folder, window) for window in new], encode(folder, new), strict=True))
        return np.array([states[folder, window] for window in windows])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "_encode", encode_once)
        patch.setattr(_ENCODER_LIMIT, 0)
        yield


@pytest.fixture
def default_encoder(monkeypatch):
    """Small cases use the encoder, as users' do."""
    monkeypatch.setattr(_ENCODER_LIMIT, ENCODED_UP_TO_WORDS)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """RoBERTa's architecture and tokenizer, untrained and narrow."""
    import torch

    folder, transformers = tmp_path_factory.mktemp("encoder"), quiet_transformers()
    real = pretrained_folder(ROBERTA)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
    torch.manual_seed(0)
    transformers.AutoModel.from_config(transformers.AutoConfig.from_pretrained(real, **sizes)).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(real).save_pretrained(folder)
    return folder


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    """No test sees the user's own cases."""
    monkeypatch.setenv("STYLOTREE_CASES", str(tmp_path / "shelf"))
    return tmp_path / "shelf"


@pytest.fixture
def evidence(tmp_path):
    """A copy of the invented example's folders."""
    return shutil.copytree(EXAMPLE_FOLDER, tmp_path / "evidence")


@pytest.fixture(scope="session")
def analysed_once(tmp_path_factory):
    """The case itself declines the encoder, since its background jobs are other processes."""
    path = tmp_path_factory.mktemp("analysed") / "example.stylotree"
    attribute(EXAMPLE_FOLDER / "known", EXAMPLE_FOLDER / "disputed", case=path, encoder=False)
    return path


@pytest.fixture
def analysed(analysed_once, shelf):
    """The path of a finished case, on the shelf as "example"."""
    shelf.mkdir()
    return shutil.copy(analysed_once, shelf / "example.stylotree")
