import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

import tacitqa

MARKUP = "<img src=x onerror=alert(1)>"


@dataclass
class Server:
    address: str
    client: httpx.Client
    log: Path
    temporary: Path


@contextmanager
def serving(folder, *arguments):
    """A real `tacitqa serve` on a free loopback port, with a temporary folder of its own."""
    log, temporary = folder / "log.txt", folder / "temporary"
    temporary.mkdir()
    command = [sys.executable, "-m", "tacitqa", "serve", "--port", "0", *map(str, arguments)]
    environment = os.environ | {"TMPDIR": str(temporary), "TACITQA_TOKEN": ""}
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment
        ) as process,
    ):
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), log.read_text()
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                while not client.get("/api/health").json()["ready"]:
                    time.sleep(0.1)
                yield Server(address, client, log, temporary)
            if os.name == "posix":
                process.send_signal(signal.SIGINT)
                assert process.communicate(timeout=60)[0] == "", (
                    "nothing but the address is printed"
                )
                assert process.returncode == 0
            assert "Traceback" not in log.read_text()
        finally:
            process.kill()


@pytest.fixture(scope="package")
def served_graph(tmp_path_factory, graph):
    folder = tmp_path_factory.mktemp("graph")
    (folder / "facts.csv").write_text(f"subject,relation,object\nzorblet,color,{MARKUP}\n")
    with tacitqa.build(folder / "graph.db", facts=folder / "facts.csv") as built:
        yield built


@pytest.fixture(scope="package")
def server(tmp_path_factory, served_graph):
    with serving(
        tmp_path_factory.mktemp("server"),
        *("--graph", served_graph.path, "--sense-model", "google/flan-t5-small"),
    ) as running:
        yield running


@pytest.fixture(scope="package")
def private_server(tmp_path_factory):
    """It has the token "open-sesame", articles of its own and no graph."""
    folder = tmp_path_factory.mktemp("private")
    notes = folder / "notes"
    notes.mkdir()
    (notes / "key.txt").write_text("The key is under the blue pot.")
    (notes / "lunch.txt").write_text("Lunch is served at noon.")
    with serving(folder, notes, "--no-graph", "--token", "open-sesame") as running:
        yield running


@pytest.fixture
def client(server):
    return server.client


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def squad_file(tmp_path):
    path = tmp_path / "small.csv"
    path.write_text(
        "id,context,question,answers\n"
        "1,Ida bought the couch in Lyon.,Who bought the couch?,Ida\n"
        "2,The doctor began her shift at noon.,When did the doctor begin her shift?,at noon\n"
        "3,The cook squeezed a lemon over the fish.,What did the cook squeeze?,a lemon\n"
    )
    return path
