import string

import pytest

from tacitqa.qa.span_reader import SpanReader


@pytest.fixture(scope="session")
def reader():
    return SpanReader(device="cpu")


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TACITQA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def toy(tmp_path, own_home):
    """Save a tiny random BERT that reads letter by letter, and return its folder."""
    import torch
    import transformers

    def save(kind="QuestionAnswering", seed=0, **settings):
        characters = string.ascii_lowercase + string.digits + ".,?"
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
        tokens += [f"##{character}" for character in characters]
        sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
        config = transformers.BertConfig(
            vocab_size=len(tokens), num_attention_heads=2, initializer_range=0.2, **sizes | settings
        )
        torch.manual_seed(seed)
        folder = tmp_path / f"toy-{kind}"
        getattr(transformers, f"BertFor{kind}")(config).save_pretrained(folder)
        vocabulary = {token: number for number, token in enumerate(tokens)}
        transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
        return folder

    return save
