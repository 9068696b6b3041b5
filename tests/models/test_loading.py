import json
import os
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tacitqa.errors import InputError, ModelError, StorageError
from tacitqa.models import conversion, quantization
from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.models.model import Model, choose_device
from tacitqa.qa.span_reader import DEFAULT_READER, SPANS, SpanReader

ASKED = ("who won?", "ida won the race.")
READ = f"""
import sys
from tacitqa.qa.span_reader import SpanReader
assert SpanReader(sys.argv[1], "cpu").read(*{ASKED})
print([name for name in ("torch", "transformers", "huggingface_hub") if name in sys.modules])
"""


def read(model, **settings):
    return SpanReader(model, "cpu", **settings).read(*ASKED)


def stored(home):
    return {path: path.stat().st_mtime_ns for path in (home / "cache").rglob("*")}


def test_a_converted_model_needs_no_torch_and_no_hub(reader):
    reader.read(*ASKED)
    command = [sys.executable, "-c", READ, DEFAULT_READER]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == "[]"


def test_a_downloaded_model_is_found_without_the_network(reader, monkeypatch):
    reader.read(*ASKED)
    find_checkpoint(DEFAULT_READER).folder()
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("the network was used"))
    assert find_checkpoint(DEFAULT_READER).config()["model_type"] == "roberta"


def test_second_use_writes_nothing(toy, own_home):
    folder = toy()
    first, files = read(folder), stored(own_home)
    assert read(folder) == first
    assert stored(own_home) == files


def test_a_data_folder_that_cannot_be_made_is_named(toy, own_home):
    own_home.write_text("a file")
    with pytest.raises(StorageError, match="cannot write"):
        read(toy())


def test_a_retrained_folder_replaces_its_conversion(toy, own_home):
    before = read(toy(seed=0))
    assert read(toy(seed=1)) != before
    assert len(list(own_home.rglob("*.onnx"))) == 1


def test_two_first_uses_convert_once(toy, monkeypatch):
    folder, calls, convert = toy(), [], conversion.convert
    monkeypatch.setattr(conversion, "convert", lambda *given: calls.append(convert(*given)))
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(read, [folder, folder])
    assert first == second
    assert len(calls) == 1


def test_a_killed_conversion_is_not_taken_as_cached(toy, own_home):
    folder = toy()
    stall = "from tacitqa.models import conversion as c; c._passes = lambda *_: input()\n"
    command = [sys.executable, "-c", stall + READ, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        while not list(own_home.rglob("*.onnx")):
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    assert read(folder)
    assert not list(own_home.rglob("*.part"))


def test_a_damaged_conversion_says_what_to_delete(toy, own_home):
    folder = toy()
    read(folder)
    os.truncate(next(own_home.rglob("*.weights")), 10)
    with pytest.raises(ModelError, match="damaged; delete"):
        read(folder)


def test_a_broken_int8_model_gives_way_to_float32(toy, monkeypatch, caplog):
    assert Model(toy(), SPANS, "cpu").load().precision == "int8"
    rounded = quantization._round
    monkeypatch.setattr(quantization, "_round", lambda weight, top: rounded(-weight, top))
    folder = toy(seed=1)
    assert read(folder) == read(folder, precision="float32")
    assert "runs in float32" in caplog.text


def test_code_that_comes_with_a_model_is_not_run(toy, tmp_path):
    folder, marker = toy(), tmp_path / "ran"
    (folder / "custom.py").write_text(f"open({str(marker)!r}, 'w')")
    config = json.loads((folder / "config.json").read_text())
    classes = {"AutoConfig": "custom.Config", "AutoModelForQuestionAnswering": "custom.Model"}
    config |= {"model_type": "custom", "auto_map": classes}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(ModelError, match="cannot load"):
        read(folder)
    assert not marker.exists()


def test_pickled_weights_cannot_run_code(toy, tmp_path):
    import torch

    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    folder = toy()
    (folder / "model.safetensors").unlink()
    torch.save({"weight": MakesFolder()}, folder / "pytorch_model.bin")
    with pytest.raises(ModelError, match="cannot load"):
        read(folder)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "name", ["my-raeder", "models/raeder", "./reader", "a/b/c", "", "my model", Path("reader")]
)
def test_a_mistyped_folder_is_an_error_before_any_download(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("my-reader", "models"):
        Path(folder).mkdir()
    Path("my-reader/config.json").write_text("{}")
    with pytest.raises(ModelError, match="there is no model folder"):
        SpanReader(name)


@pytest.mark.parametrize(
    ("file", "cause"),
    [("config.json", "config"), ("model.safetensors", "weights"), ("tokenizer.json", "tokenizer")],
)
def test_a_missing_or_damaged_file_gets_one_line(toy, file, cause):
    folder = toy()
    os.truncate(folder / file, 20)
    with pytest.raises(ModelError, match=r"\Acannot load [^\n]+\Z"):
        read(folder)
    (folder / file).unlink()
    with pytest.raises(ModelError, match=f"it has no {cause}"):
        read(folder)


def test_a_model_for_another_task_is_refused(toy):
    with pytest.raises(ModelError, match="not trained for this task"):
        read(toy("SequenceClassification"))


@pytest.mark.parametrize("setting", [{"device": "gpu"}, {"precision": "int4"}])
def test_unknown_settings_are_refused(setting):
    with pytest.raises(InputError, match="must be auto"):
        SpanReader(**setting)


def test_cuda_that_is_not_there_is_an_error(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    assert choose_device("auto") == "cpu"
    with pytest.raises(ModelError, match="no CUDA device"):
        choose_device("cuda")


def test_an_unknown_name_gets_one_line_and_leaves_nothing(own_home, monkeypatch):
    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404)
            self.send_header("X-Error-Code", "RepoNotFound")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(
            "huggingface_hub.constants.ENDPOINT", f"http://127.0.0.1:{hub.server_port}"
        )
        try:
            with pytest.raises(ModelError, match="neither a folder nor a model on Hugging Face"):
                read("nobody/nothing")
        finally:
            hub.shutdown()
    assert not own_home.exists()
