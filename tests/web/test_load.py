"""A server in this process, whose reader the tests can hold up or break."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest
import uvicorn

from tacitqa import Answerer, progress
from tacitqa.errors import ModelError
from tacitqa.web import guard, server
from tacitqa.web.app import create_app
from tacitqa.web.service import Service
from tacitqa.web.work import Lane

ASKED = {"question": "Who sang?", "text": "Ida sang."}


class HeldReader:
    def __init__(self):
        self.started, self.released, self.ended = (threading.Event() for _ in range(3))
        self.error = None

    def read(self, question, context):
        if self.error:
            raise self.error
        try:
            with progress.step("Reading slowly") as advance:
                self.started.set()
                while not self.released.wait(0.01):
                    advance(1)
        finally:
            self.ended.set()
        return []


@pytest.fixture
def reader():
    return HeldReader()


@pytest.fixture
def service(reader):
    service = Service(graph=False)
    service.answerer = Answerer(reader=reader, graph=False)
    service.asking = Lane(1, waiting=2)
    return service


@pytest.fixture
def client(service, reader):
    running = uvicorn.Server(uvicorn.Config(create_app(service), log_config=None, lifespan="off"))
    with server.listen("127.0.0.1", 0, None) as listener, progress.listening(service.board):
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        address = server.address_of(listener)
        with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
            yield client
        reader.released.set()
        running.should_exit = True
        thread.join()


def test_overload_gets_503_while_health_and_progress_answer(client, reader):
    with ThreadPoolExecutor(8) as pool:
        sent = [pool.submit(client.post, "/api/ask", json=ASKED) for _ in range(8)]
        replies = (each.result() for each in as_completed(sent))
        refused = [next(replies) for _ in range(5)]
        assert reader.started.wait(60)
        health, status = client.get("/api/health"), client.get("/api/status")
        reader.released.set()
        served = list(replies)
    assert {(each.status_code, each.headers["Retry-After"]) for each in refused} == {(503, "1")}
    assert [each.status_code for each in served] == [200] * 3
    assert health.json()["status"] == "ok"
    assert [step["description"] for step in status.json()["steps"]] == ["Reading slowly"]
    assert client.post("/api/ask", json=ASKED).status_code == 200


def test_the_bodies_in_progress_are_bounded_together(client, reader, monkeypatch):
    monkeypatch.setattr(guard, "_HELD_BYTES", 1500)
    large = ASKED | {"text": "Ida sang. " * 100}
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(client.post, "/api/ask", json=large)
        assert reader.started.wait(60)
        second = client.post("/api/ask", json=large)
        reader.released.set()
    assert (first.result().status_code, second.status_code) == (200, 503)
    assert client.post("/api/ask", json=large).status_code == 200


def test_work_stops_when_its_client_leaves(client, reader):
    while not reader.started.is_set():
        with pytest.raises(httpx.ReadTimeout):
            client.post("/api/ask", json=ASKED, timeout=httpx.Timeout(60, read=0.2))
    assert reader.ended.wait(60)


def test_an_unexpected_error_is_logged_without_its_message(client, reader, caplog):
    reader.error = KeyError("Quillon")
    reply = client.post("/api/ask", json=ASKED)
    assert reply.status_code == 500
    assert "unexpected KeyError at test_load.py" in caplog.text
    assert "Quillon" not in caplog.text + reply.text


def test_a_reader_that_cannot_load_stops_the_server(service, reader):
    reader.error = ModelError("no such model")
    with server.listen("127.0.0.1", 0, None) as listener, pytest.raises(ModelError):
        server.run(service, listener, None)
