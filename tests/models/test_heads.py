from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers

from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.models.classifiers import Classifier, OptionScorer
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.models.model import Model
from tacitqa.models.text_to_text import TextToText
from tacitqa.models.torch_network import load_checked
from tacitqa.qa.span_reader import SPANS
from tacitqa.qa.windows import windows

PAIRS = [("ida owns a dog.", "she owns an animal."), ("it rained all day long.", "it was dry.")]


@pytest.fixture(scope="module")
def encoder():
    return SentenceEncoder(device="cpu")


def padded(folder):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    return tokenizer([list(pair) for pair in PAIRS], padding=True, return_tensors="pt")


def test_sentence_vectors_follow_meaning(encoder):
    dog, puppy, tax = encoder.encode(["a dog", "a puppy", "tax law"])
    assert dog @ dog == pytest.approx(1, abs=1e-5)
    assert dog @ puppy > dog @ tax + 0.3
    assert encoder.encode([]).shape == (0, len(dog))


def test_word_vectors_follow_their_context(encoder):
    def bank(text):
        text = "Nothing happened. " * 200 + text
        return encoder.encode_spans(text, [(text.index("bank"), text.index("bank") + 4)])[0]

    shore, money = bank("We fished from the bank of the river."), bank("The bank lent me money.")
    [river] = encoder.encode(["riverside"])
    assert shore @ river > money @ river


@pytest.mark.parametrize(("precision", "error"), [("float32", 1e-4), ("auto", 0.1)])
def test_a_classifier_matches_transformers(toy, precision, error):
    folder = toy("SequenceClassification", id2label={0: "no", 1: "maybe", 2: "yes"})
    original = transformers.BertForSequenceClassification.from_pretrained(folder)
    expected = original(**padded(folder)).logits.detach().numpy()
    classifier = Classifier(folder, "cpu", precision)
    assert classifier.labels == ["no", "maybe", "yes"]
    assert classifier.logits(PAIRS) == pytest.approx(expected, abs=error)
    assert classifier.logits([("a " * 900, "b " * 900), "one text"]).shape == (2, 3)


def test_options_scored_apart_match_transformers(toy):
    folder = toy("MultipleChoice")
    inputs = {name: tensor[None] for name, tensor in padded(folder).items()}
    expected = transformers.BertForMultipleChoice.from_pretrained(folder)(**inputs).logits[0]
    found = OptionScorer(folder, "cpu", "float32").logits(PAIRS)
    assert found == pytest.approx(expected.detach().numpy(), abs=1e-4)


def test_text_to_text_matches_transformers():
    name, prompt = "google/flan-t5-small", "Translate to German: The house is small."
    folder = find_checkpoint(name).folder()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    original = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    inputs = tokenizer(prompt, return_tensors="pt")
    written = original.generate(**inputs, max_new_tokens=12)[0]
    answer = tokenizer.decode(written, skip_special_tokens=True)
    loss = original(**inputs, labels=torch.tensor([tokenizer(answer).input_ids])).loss.item()

    model = TextToText(name, "cpu", "float32")
    assert model.generate(prompt, 12) == answer
    assert -model.log_probabilities(prompt, [answer])[0].mean() == pytest.approx(loss, abs=1e-3)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_padded_half_precision_batches_match_single_float_runs(toy, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    folder = toy()
    single = Model(folder, SPANS, "cpu", "float32").load()
    batched = load_checked(find_checkpoint(folder), SPANS, device, "auto")
    batch = [next(windows(single, "who?", "ida won. " * count)).inputs for count in range(1, 9)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda at: batched.run("spans", batch[at : at + 2]), [0, 2, 4, 6]))
    assert batched.precision == "float16"
    expected = np.concatenate(single.run("spans", batch))
    assert np.concatenate([rows for two in found for rows in two]) == pytest.approx(
        expected, abs=0.05
    )
