import socket
from http.client import HTTPConnection

import pytest

from tacitqa import limits

ASKED = {"question": "Who sang?", "text": "Ida sang."}
TOKEN = {"Authorization": "Bearer open-sesame"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8000"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_is_refused(client, headers):
    assert client.post("/api/ask", json=ASKED, headers=headers).status_code == 403
    assert client.get("/api/lookup?term=snow", headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "[::1]:8000", "[::1]"])
def test_any_name_of_loopback_is_served(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("/api/ask", json=ASKED, headers=headers).json()["answer"] == "Ida"


def test_a_link_may_lead_to_the_page_which_loads_nothing_from_elsewhere(client):
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert client.get("/docs").status_code == 404


def test_the_token_guards_all_but_the_page_and_the_health_check(private_server):
    client = private_server.client
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": b"Bearer \xe9"}):
        assert client.post("/api/ask", json=ASKED, headers=headers).status_code == 401
        assert client.get("/api/status", headers=headers).status_code == 401
    assert client.get("/").status_code == client.get("/api/health").status_code == 200
    proxied = TOKEN | {"Host": "qa.example", "Origin": "https://qa.example"}
    assert client.post("/api/ask", json=ASKED, headers=proxied).status_code == 200
    foreign = TOKEN | {"Origin": "https://other.example"}
    assert client.post("/api/ask", json=ASKED, headers=foreign).status_code == 403


def test_without_a_graph_its_endpoints_say_so(private_server):
    reply = private_server.client.get("/api/lookup?term=snow", headers=TOKEN)
    assert reply.status_code == 409
    assert "--no-graph" in reply.json()["error"]


@pytest.mark.parametrize("is_announced", [True, False])
def test_an_oversized_body_is_refused_before_its_end(server, is_announced):
    connection = HTTPConnection(server.address.removeprefix("http://"), timeout=60)
    connection.putrequest("POST", "/api/ask")
    connection.putheader("Content-Type", "application/json")
    size = limits.REQUEST_BYTES + 1
    if is_announced:
        connection.putheader("Content-Length", size)
        connection.endheaders()
    else:
        connection.putheader("Transfer-Encoding", "chunked")
        connection.endheaders(b"%x\r\n%s" % (2 * size, b" " * size))
    reply = connection.getresponse()
    assert reply.status == 413
    assert b"limit of 50 MB" in reply.read()
    connection.close()


def test_a_name_in_a_request_is_never_a_path(server, squad_file, tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("Omar sang.")
    for body in ({"text": str(note)}, {"documents": [{"text": "Hm.", "source": str(note)}]}):
        assert "Omar" not in server.client.post("/api/ask", json=ASKED | body).text
    upload = {"file": (str(note), squad_file.read_bytes())}
    assert server.client.post("/api/generate", files=upload, data={"limit": 1}).status_code == 200
    assert note.read_text() == "Omar sang."
    assert server.client.get("/static/%2e%2e/app.py").status_code == 404


def test_users_text_is_neither_logged_nor_kept(server):
    client = server.client
    client.post("/api/ask", json={"question": "Who is Quillon?", "text": "Quillon sang."})
    client.get("/api/lookup?term=Quillon")
    # The library warns of this row by its id, as its offset is wrong.
    answers = {"text": ["Ida"], "answer_start": [3]}
    row = f'{{"id": "Quillon", "question": "Who?", "context": "Ida sang.", "answers": {answers}}}'
    upload = {"file": ("Quillon.jsonl", row.replace("'", '"'))}
    tally = client.post("/api/generate", files=upload).json()["tally"]
    assert tally["misplaced_ids"] == ["Quillon"]
    assert "Quillon" not in server.log.read_text()
    kept = [path for path in server.temporary.rglob("*") if path.is_file()]
    assert not [path for path in kept if b"Quillon" in path.read_bytes()]


def test_listening_beyond_loopback_needs_a_token(run, monkeypatch):
    monkeypatch.delenv("TACITQA_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    result = run("serve", "--host", "0.0.0.0")
    assert result.exit_code == 1
    assert "TACITQA_TOKEN" in result.stderr


def test_a_port_in_use_and_a_missing_article_each_get_one_line(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "another --port" in result.stderr
    result = run("serve", "--port", 0, "--no-graph", tmp_path / "absent.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "absent.txt" in result.stderr
