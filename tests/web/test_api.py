import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tacitqa
from tacitqa.formats.squad import read_examples
from tacitqa.web.routes import asking, generating, sense
from tacitqa.web.routes import graph as graph_routes

FUJI = {
    "question": "What color does the top of Mount Fuji have?",
    "text": "The top of Mount Fuji is covered with snow.",
}


def as_described(model, reply):
    """The reply's JSON, which must have exactly the fields that OpenAPI gives it."""
    assert reply.status_code == 200, reply.text
    assert model.model_validate(reply.json()).model_dump(mode="json") == reply.json()
    return reply.json()


def test_ask_gives_what_the_command_prints(client, run, served_graph):
    reply = client.post("/api/ask", json=FUJI | {"top_k": 3})
    printed = run(
        *("ask", FUJI["question"], "--text", FUJI["text"], "--top-k", 3),
        *("--json", "--graph", served_graph.path),
    )
    assert as_described(asking.Answer, reply)["answer"] == "white"
    assert reply.text == printed.stdout.strip()


def test_the_reader_alone_and_the_graph_alone(client, answerer):
    alone = client.post("/api/ask", json=FUJI | {"use_graph": False}).json()
    assert alone == answerer.without_graph().ask(*FUJI.values()).to_dict()
    assert alone["answer"] != "white"
    known = client.post("/api/ask", json={"question": "What color is snow?"}).json()
    assert (known["answer"], known["evidence"]) == ("white", None)


def test_sixteen_clients_get_the_answers_that_one_gets(client, served_graph):
    things = ["snow", "grass", "coal", "blood", "milk", "butter", "ash", "sand"]
    asked = [
        {"question": question, "text": f"Omar found the yard covered with {thing}."}
        for thing in things
        for question in ("What color is the yard?", "Who discovered the yard?")
    ]
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda body: client.post("/api/ask", json=body).json(), asked * 2))
    answerer = tacitqa.Answerer(graph=served_graph)
    assert replies == [answerer.ask(*body.values()).to_dict() for body in asked] * 2


def test_an_uploaded_file_can_be_asked_about(client):
    page = "<h1>Notes</h1><p>The key is under the <b>blue</b> pot.</p>".encode("utf-16")
    reply = client.post("/api/documents", files={"file": ("notes.html", page)})
    [document] = as_described(asking.Articles, reply)["documents"]
    asked = {"question": "Where is the key?", "documents": [document], "text": "Lunch is at noon."}
    evidence = client.post("/api/ask", json=asked).json()["evidence"]
    assert evidence["source"] == "notes.html"
    assert "blue pot" in document["text"][evidence["start"] : evidence["end"]]


def test_questions_without_text_go_to_the_served_articles(private_server):
    def ask(**body):
        headers = {"Authorization": "Bearer open-sesame"}
        return private_server.client.post("/api/ask", json=body, headers=headers).json()

    served = ask(question="Where is the key?")
    assert "blue pot" in served["answer"]
    assert served["evidence"]["source"].endswith("key.txt")
    assert "shed" in ask(question="Where is the key?", text="The key is in the shed.")["answer"]


def test_the_graph(client, served_graph):
    reply = client.get("/api/lookup", params={"term": "Cranes", "relation": "color"})
    entry = as_described(graph_routes.Entry, reply)
    assert entry["facts"] == [fact.to_dict() for fact in served_graph.lookup("crane", "color")]
    assert {"crane.n.04", "crane.n.05"} <= {sense["id"] for sense in entry["senses"]}
    assert len(client.get("/api/lookup?term=snow&limit=2").json()["facts"]) == 2
    assert client.get("/api/lookup?term=qzxv").json() == {"facts": [], "senses": []}
    path = as_described(graph_routes.Facts, client.get("/api/path?start=snow&end=white"))
    assert [fact["object"] for fact in path["facts"]] == ["white"]
    info = client.get("/api/info")
    assert info.json()["fingerprint"] == served_graph.fingerprint
    assert str(served_graph.path.parent) not in info.text


def test_generate_gives_the_library_s_rows_in_every_format(
    client, squad_file, served_graph, tmp_path
):
    upload = {"file": (squad_file.name, squad_file.read_bytes())}
    reply = client.post("/api/generate", files=upload, data={"seed": 3})
    generated = as_described(generating.Generated, reply)
    rows = generated["rows"]
    assert rows
    assert rows == list(tacitqa.generate(squad_file, seed=3, graph=served_graph))
    assert "`small.csv`" in generated["card"]
    for format in ("json", "jsonl", "csv", "parquet"):
        saved = tmp_path / f"saved.{format}"
        saved.write_bytes(
            client.post("/api/convert", json={"rows": rows, "format": format}).content
        )
        assert [each.question for each in read_examples(saved)] == [r["question"] for r in rows]
    direct = client.post("/api/generate", files=upload, data={"seed": 3, "format": "csv"})
    assert direct.content == (tmp_path / "saved.csv").read_bytes()


OPTIONS = ["Stones are gray.", "Stones are too hard to eat.", "Soup is hot."]


@pytest.mark.parametrize(
    ("task", "given", "model"),
    [
        ("check", {"statement": "He ate a stone."}, sense.Verdict),
        ("compare", {"first": "He ate a stone.", "second": "He ate a pear."}, sense.Comparison),
        ("explain", {"statement": "He ate a stone."}, sense.Explanation),
        ("explain", {"statement": "He ate a stone.", "options": OPTIONS}, sense.ChosenReason),
        (
            "entail",
            {"premise": "Ida owns a dog.", "hypothesis": "Ida has a pet."},
            sense.Entailment,
        ),
        (
            "choose",
            {"context": "Ida is hungry.", "question": "What next?", "options": ["eat", "ski"]},
            sense.ChosenAnswer,
        ),
    ],
)
def test_sense_gives_the_library_s_results(client, small_sense, task, given, model):
    reply = client.post(f"/api/sense/{task}", json=given)
    assert as_described(model, reply) == getattr(small_sense, task)(**given).to_dict()


@pytest.fixture(scope="module")
def small_sense(served_graph):
    from tacitqa.api.sense import Sense

    return Sense(graph=served_graph, model="google/flan-t5-small")


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("ask", {"text": "Ida sang."}, "question"),
        ("ask", {"question": " ", "text": "Ida sang."}, "question"),
        ("ask", {"question": "Who? " * 300, "text": "Ida sang."}, "question"),
        ("ask", {"question": 7}, "question"),
        ("ask", {"question": "Who came?", "text": "  "}, "text"),
        ("ask", {"question": "Who came?", "use_graph": False}, "text"),
        ("ask", {"question": "Who came?", "documents": [{}]}, "documents.0.text"),
        ("ask", {"question": "Who came?", "documents": [{"text": ""}]}, "documents"),
        ("ask", FUJI | {"top_k": 0}, "top_k"),
        ("ask", FUJI | {"context": "misnamed"}, "context"),
        ("ask", FUJI | {"model": "gpt2"}, "model"),
        ("ask", FUJI | {"path": "notes.txt"}, "path"),
        ("ask", [], "body"),
        ("ask", dict.fromkeys(map(str, range(1000))), "body"),
        ("sense/check", {"statement": "12 + 7"}, "statement"),
        ("sense/compare", {"first": "He ate a pear.", "second": ""}, "second"),
        ("sense/choose", {"context": "Ida fell.", "question": "Why?", "options": []}, "options"),
        ("convert", {"rows": [], "format": "xlsx"}, "format"),
    ],
)
def test_bad_input_names_its_field(client, path, body, field):
    reply = client.post(f"/api/{path}", json=body)
    assert (reply.status_code, reply.json()["field"]) == (422, field)


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("lookup", "term"),
        ("lookup?term=+", "term"),
        ("lookup?term=snow&relation=hue+and+cry", "relation"),
        ("path?start=snow&end=", "end"),
    ],
)
def test_a_bad_query_names_its_field(client, query, field):
    reply = client.get(f"/api/{query}")
    assert (reply.status_code, reply.json()["field"]) == (422, field)


@pytest.mark.parametrize(
    ("path", "name", "content", "form", "field", "cause"),
    [
        ("documents", "scan.pdf", b"not a PDF", {}, "file", "scan.pdf: is a damaged PDF"),
        ("generate", "mine.json", b'{"data": [\n{]', {}, "file", "mine.json, line 2"),
        ("generate", "a.csv", b"question,context\nWho?,Ida.", {"kind": "pun"}, "kind", "'pun'"),
        ("generate", "a.csv", b"question,context\nWho?,Ida.", {"limit": "few"}, "limit", "integer"),
    ],
)
def test_a_bad_upload_names_its_field(client, path, name, content, form, field, cause):
    reply = client.post(f"/api/{path}", files={"file": (name, content)}, data=form)
    assert (reply.status_code, reply.json()["field"]) == (422, field)
    assert cause in reply.json()["error"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'{"question": }', "line 1"), (b"[" * 5000, "nested"), (b"", "none"), (b"\0\x81", "text")],
)
def test_a_body_that_is_not_json(client, content, cause):
    reply = client.post("/api/ask", content=content, headers={"Content-Type": "application/json"})
    assert (reply.status_code, reply.json()["field"]) == (422, "body")
    assert cause in reply.json()["error"]
    assert client.post("/api/ask", data=FUJI).status_code == 415


ANY_TEXT = st.text(st.characters() | st.sampled_from("\ud83d\0"), max_size=20)


@settings(max_examples=25)
@given(question=ANY_TEXT, text=ANY_TEXT)
def test_any_text_gets_an_answer_or_a_named_field(server, question, text):
    body = json.dumps({"question": f"{question}?", "text": f"{text} Ida sang."})
    headers = {"Content-Type": "application/json"}
    reply = server.client.post("/api/ask", content=body, headers=headers)
    assert reply.status_code == 200 or reply.json()["field"] == "question"


def test_openapi_describes_every_endpoint(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/ask", "/api/generate", "/api/sense/entail", "/api/health"} <= set(paths)
    for [operation] in map(dict.values, paths.values()):
        assert operation["description"]
        assert set(operation["responses"]) == {"200", "4XX", "5XX"}
    assert client.get("/api/nothing").json() == {"error": "Not Found", "field": None}
