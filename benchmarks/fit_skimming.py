"""Fit the weights by which the default reader skims, and print them for models/skimming.py.

python benchmarks/fit_skimming.py DATA

Each layer's row is a softmax regression over a passage's sentences, for the one with the answer.
"""

import argparse
from pathlib import Path

import torch
from question_sets import tuning_part
from torch.nn.utils.rnn import pad_sequence

from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.models.skimming import WEIGHTS, attend, sentence_features, update
from tacitqa.models.torch_network import TorchNetwork
from tacitqa.qa.span_reader import DEFAULT_READER, SPANS
from tacitqa.qa.windows import sentence_ids, windows

SETS = {"dev-v2.0": 600, "shifts-new-wiki": 300, "shifts-amazon": 300}


@torch.no_grad()
def features_by_layer(model, input_ids, sentences):
    members = (sentences == torch.arange(sentences.max() + 1)[:, None]).float()
    states, found = model.embeddings(input_ids=input_ids[None]), []
    for layer in model.encoder.layer[: len(WEIGHTS)]:
        attention = attend(layer, states, states)
        found.append(sentence_features(attention[0], sentences, members))
        states = update(layer, states, states, attention)
    return torch.stack(found, 1)


def observe(network, examples):
    """The features of each passage's sentences, and the number of the right sentence."""
    for example in examples:
        window, *more = windows(network, example.question, example.context)
        if example.answers and not more:
            sentences = torch.from_numpy(sentence_ids(window, example.context))
            input_ids = torch.from_numpy(window.inputs["input_ids"])
            answer_at = window.first + window.offsets[:, 1].searchsorted(example.starts[0], "right")
            features = features_by_layer(network.module.base_model, input_ids, sentences)
            yield features, sentences[answer_at]


def fit(features, present, right):
    weights = torch.zeros(features.shape[-1], requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss():
        optimizer.zero_grad()
        odds = (features @ weights).masked_fill(~present, -torch.inf)
        value = torch.nn.functional.cross_entropy(odds, right)
        value.backward()
        return value

    optimizer.step(loss)
    return weights.detach()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    examples = [
        example
        for name, size in SETS.items()
        for example in tuning_part(data / f"squad/{name}.json.gz", size)
    ]
    network = TorchNetwork(find_checkpoint(DEFAULT_READER), SPANS, "cpu")
    passages, right = zip(*observe(network, examples), strict=True)
    features = pad_sequence(passages, batch_first=True)
    present = features.any(-1).any(-1)
    odds = torch.zeros(present.shape)
    for layer in features.unbind(2):
        columns = torch.cat([layer, odds[..., None]], -1)
        weights = fit(columns, present, torch.stack(right))
        odds = columns @ weights
        print(f"    {tuple(round(weight, 2) for weight in weights.tolist())},")


if __name__ == "__main__":
    main()
