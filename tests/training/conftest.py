"""Toy data for every task, and tiny untrained checkpoints that can learn it in seconds."""

import json
import random
from itertools import product

import pytest

NAMES = ["Ida", "Omar", "Wen", "Lucia"]
FOODS = ["plum", "bun", "fig", "pie"]
TOOLS = ["spade", "nail", "saw", "rake"]
ROOMS = ["attic", "cellar", "porch"]


def toy_rows(task):
    rng = random.Random(0)
    for name, food, tool in product(NAMES, FOODS, TOOLS):
        sense, nonsense = f"{name} eats a {food}.", f"{name} eats a {tool}."
        reason, place = f"A {tool} is not food.", rng.randrange(3)
        options = [f"A {tool} is heavy.", f"A {food} is sweet."]
        options.insert(place, reason)
        room, other_room = rng.sample(ROOMS, 2)
        if task == "comve-a":
            pair = [nonsense, sense] if rng.randrange(2) else [sense, nonsense]
            yield {"sent0": pair[0], "sent1": pair[1], "label": pair.index(nonsense)}
        elif task == "comve-b":
            columns = dict(zip(["OptionA", "OptionB", "OptionC"], options, strict=True))
            yield {"FalseSent": nonsense, **columns, "label": "ABC"[place]}
        elif task == "comve-c":
            yield {"FalseSent": nonsense, "reference": reason}
        elif task == "socialiqa":
            columns = dict(zip(["answerA", "answerB", "answerC"], options, strict=True))
            question = f"Why is {name} ill?"
            yield {"context": nonsense, "question": question, **columns, "label": place + 1}
        elif task == "mnli":
            hypothesis = [sense, f"{name} has a {tool}.", "Nobody ever eats anything."][place]
            yield {"premise": sense, "hypothesis": hypothesis, "label": place}
        elif task == "babi":
            story = f"{name} went to the {other_room}. {name} went to the {room}."
            yield {"story": story, "question": f"Where is {name}?", "answer": room}
        else:
            sentences = [sense, f"The {tool} is in the {room}."]
            context = " ".join(rng.sample(sentences, 2))
            answers = {"text": [room], "answer_start": [context.index(room)]}
            yield {"context": context, "question": f"Where is the {tool}?", "answers": answers}


def toy_texts():
    tasks = ["comve-a", "socialiqa", "mnli", "babi", "reader"]
    cells = (cell for task in tasks for row in toy_rows(task) for cell in row.values())
    return [cell for cell in cells if isinstance(cell, str)]


@pytest.fixture
def write_rows(tmp_path):
    def write(name, rows):
        (tmp_path / name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        return tmp_path / name

    return write


@pytest.fixture
def toy_file(write_rows):
    return lambda task: write_rows(f"{task}.jsonl", toy_rows(task))


@pytest.fixture
def glove(tmp_path):
    rng = random.Random(0)
    words = sorted({word.strip(".?").lower() for text in toy_texts() for word in text.split()})
    rows = (f"{word} {' '.join(f'{rng.gauss(0, 1):.3f}' for _ in range(8))}\n" for word in words)
    (tmp_path / "vectors.txt").write_text("".join(rows))
    return tmp_path / "vectors.txt"


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folders of a random BERT, GPT-2 and T5, by those names."""
    import torch
    import transformers as tf

    torch.manual_seed(0)
    bert, gpt2 = (
        tokenizer.train_new_from_iterator(toy_texts(), 400, show_progress=False)
        for tokenizer in (tf.BertTokenizer(), tf.GPT2Tokenizer())
    )
    pieces = sorted({f"▁{word}" for text in [*toy_texts(), "not?"] for word in text.split()})
    vocabulary = [(piece, -1.0) for piece in ["<pad>", "</s>", "<unk>", "▁", *pieces]]
    t5 = tf.T5Tokenizer(vocab=vocabulary, extra_ids=0)
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    # Large first weights break the symmetry sooner.
    shape["initializer_range"] = 0.15
    ends = {"bos_token_id": gpt2.eos_token_id, "eos_token_id": gpt2.eos_token_id}
    t5_shape = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
    t5_shape["dropout_rate"] = 0.0
    t5_ids = {"decoder_start_token_id": t5.pad_token_id, "eos_token_id": t5.eos_token_id}
    made = {
        "bert": (
            bert,
            tf.BertForMaskedLM(tf.BertConfig(vocab_size=len(bert), intermediate_size=64, **shape)),
        ),
        "gpt2": (gpt2, tf.GPT2LMHeadModel(tf.GPT2Config(vocab_size=len(gpt2), **shape, **ends))),
        "t5": (
            t5,
            tf.T5ForConditionalGeneration(tf.T5Config(vocab_size=len(t5), **t5_shape, **t5_ids)),
        ),
    }
    folders = {name: tmp_path_factory.mktemp(name) for name in made}
    for name, parts in made.items():
        for part in parts:
            part.save_pretrained(folders[name])
    return folders
