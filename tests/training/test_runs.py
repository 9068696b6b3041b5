"""Resuming, never losing a folder, and refusing what cannot work."""

import json
from contextlib import contextmanager

import pytest

import tacitqa
from tacitqa import progress
from tacitqa.errors import InputError, ModelError, StorageError
from tacitqa.training import systems


@contextmanager
def counting_steps(stop_after=None):
    """Collects what training reports as done, and presses Ctrl-C after so many steps."""
    done = []

    @contextmanager
    def listener(description, total):
        def advance(amount):
            if description == "Training":
                done.append(amount)
                if sum(done) == stop_after:
                    raise KeyboardInterrupt

        yield advance

    with progress.listening(listener):
        yield done


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(("task", "model"), [("babi", "lstm"), ("mnli", "bert")])
def test_resumes_to_the_same_model(task, model, toy_file, tiny, tmp_path):
    def train(name):
        start = tiny.get(model, model)
        return tacitqa.train(task, toy_file(task), start, tmp_path / name, epochs=3, batch_size=16)

    unbroken = train("unbroken")
    with counting_steps(stop_after=10), pytest.raises(KeyboardInterrupt):
        train("broken")
    assert not (tmp_path / "broken").exists()
    # As if it had been killed while it wrote a later checkpoint.
    [checkpoints] = tmp_path.glob("broken.checkpoints-*")
    (checkpoints / "checkpoint-9").mkdir()
    (checkpoints / "checkpoint-9" / "trainer_state.json").write_text('{"global_st')

    with counting_steps() as done:
        resumed = train("broken")
    assert done == [8, 1, 1, 1, 1]
    assert weights(tmp_path / "broken") == weights(tmp_path / "unbroken")
    assert resumed.curves == unbroken.curves
    assert not checkpoints.exists()


def test_another_seed_starts_over_and_gives_another_model(toy_file, tmp_path):
    data = toy_file("babi")
    with counting_steps(stop_after=3), pytest.raises(KeyboardInterrupt):
        tacitqa.train("babi", data, "lstm", tmp_path / "a", epochs=2)
    with counting_steps() as done:
        tacitqa.train("babi", data, "lstm", tmp_path / "a", epochs=2, seed=1)
    tacitqa.train("babi", data, "lstm", tmp_path / "b", epochs=2)
    assert done[0] == 0
    assert weights(tmp_path / "a") != weights(tmp_path / "b")


def test_a_trained_folder_is_replaced_only_when_asked_and_finished(toy_file, tmp_path, run):
    output = tmp_path / "model"
    command = ["train", "babi", toy_file("babi"), "--model", "lstm", "-o", output, "--epochs"]
    assert run(*command, 1).exit_code == 0
    before = contents(output)

    refused = run(*command, 2)
    assert (refused.exit_code, "--overwrite" in refused.stderr) == (1, True)
    with counting_steps(stop_after=1), pytest.raises(KeyboardInterrupt):
        tacitqa.train("babi", toy_file("babi"), "lstm", output, overwrite=True)
    assert contents(output) == before

    assert run(*command, 2, "--overwrite").exit_code == 0
    assert weights(output) != before["model.safetensors"]
    assert not list(tmp_path.glob("*checkpoints*"))


def test_nothing_else_is_ever_replaced(toy_file, tmp_path):
    data, trained = toy_file("comve-a"), tmp_path / "trained"
    tacitqa.train("comve-a", data, "ngram", trained)
    inside = data.rename(trained / data.name)
    for output, cause in [
        (tmp_path, "not a trained"),
        (inside, "not a trained"),
        (trained, "input"),
    ]:
        with pytest.raises(InputError, match=cause):
            tacitqa.train("comve-a", inside, "ngram", output, overwrite=True)
    assert inside.is_file()


@pytest.mark.parametrize("room", [100_000, 300_000], ids=["weights", "optimizer"])
def test_a_failed_write_gets_one_line(room, toy_file, tmp_path):
    resource = pytest.importorskip("resource")
    data, usual = toy_file("babi"), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        with pytest.raises(StorageError, match="cannot write"):
            tacitqa.train("babi", data, "lstm", tmp_path / "m")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert not (tmp_path / "m").exists()


def test_frozen_layers_stay_as_they_were(toy_file, tiny, tmp_path):
    from safetensors.torch import load_file

    tacitqa.train("mnli", toy_file("mnli"), tiny["bert"], tmp_path / "m", epochs=1, freeze=1)
    before, after = (load_file(at / "model.safetensors") for at in (tiny["bert"], tmp_path / "m"))
    changed = [name for name in before if name in after and not before[name].equal(after[name])]
    assert changed
    assert all("layer.1." in name for name in changed)


@pytest.mark.parametrize(
    ("task", "model", "more", "cause"),
    [
        ("babi", "bimpm", [], "does not fit babi; use lstm"),
        ("mnli", "./no/such/folder", [], "no model folder"),
        ("comve-a", "ngram", ["--epochs", 2], "ngram has no setting epochs"),
        ("babi", "lstm", ["--epochs", 0], "epochs should be a number from"),
        ("babi", "lstm", ["--learning-rate", "nan"], "learning_rate should be"),
        ("babi", "lstm", ["--validation", "absent.txt"], "absent.txt"),
        ("mnli", "bimpm", ["--vectors", "absent.txt"], "absent.txt"),
        ("mnli", "bert", ["--freeze", 3], "the model has 2"),
        ("comve-b", "gpt2", [], "cannot load"),
        ("mnli", "gpt2", [], "use an encoder"),
        ("comve-c", "bert", [], "cannot write text"),
    ],
)
def test_a_wrong_request_gets_one_line(task, model, more, cause, toy_file, tiny, tmp_path, run):
    start, output = tiny.get(model, model), tmp_path / "out"
    result = run("train", task, toy_file(task), "--model", start, "-o", output, *more)
    assert result.exit_code == 1
    assert cause in result.stderr.splitlines()[-1]
    assert not list(tmp_path.glob("out*"))


def test_a_folder_that_cannot_serve_says_why(toy_file, tmp_path):
    folder = tmp_path / "model"
    manifest = tacitqa.train("comve-a", toy_file("comve-a"), "ngram", folder).to_dict()
    with pytest.raises(ModelError, match="trained for comve-a, not for mnli"):
        systems.load("mnli", folder)
    for name, text, cause in [
        ("ngrams.json.gz", "cut short", "is damaged"),
        ("tacitqa.json", json.dumps(manifest | {"format": 2}), "newer tacitqa"),
        ("tacitqa.json", "[]", "tacitqa.json is damaged"),
    ]:
        (folder / name).write_text(text)
        with pytest.raises(ModelError, match=cause):
            systems.load("comve-a", folder)
