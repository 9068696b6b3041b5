"""Look-up in the default graph: the real WordNet and the starter facts."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tacitqa
from tacitqa.builders import starter
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.triples import DEFINITION, SYNONYM, VARIES
from tacitqa.text.forms import base_forms, normalize, regular_plurals


@pytest.mark.parametrize(
    ("term", "relation", "value"),
    [
        ("snow", "color", "white"),
        ("The LEMONS", "Colour", "yellow"),
        ("ice-cream", "temperature", "cold"),
        ("ice_creams", "temperature", "cold"),
        ("tyres", "material", "rubber"),
        ("leaves", "color", "green"),
        ("automobile", "color", VARIES),
        ("decade", "definition", "a period of 10 years"),
    ],
)
def test_best_fact(graph, term, relation, value):
    assert graph.lookup(term, relation)[0].object == value


def test_near_synonyms_are_less_sure_than_synonyms(graph):
    confidence = {fact.object: fact.confidence for fact in graph.lookup("laptop", SYNONYM)}
    assert confidence["laptop computer"] > confidence["notebook"] >= 0.5


def test_a_gloss_gives_an_attribute_and_supports_it(graph):
    fact = graph.lookup("tetraethyl lead", "state")[0]
    assert (fact.object, fact.sources) == ("liquid", ("wordnet",))
    assert "liquid" in fact.support


def test_senses_of_one_word_keep_their_own_facts(graph):
    kinds = {fact.object: fact.sense for fact in reversed(graph.lookup("crane", "category"))}
    assert kinds["bird"] != kinds["machine"]
    assert "bird" not in [fact.object for fact in graph.facts_of(kinds["machine"], "category")]


def test_starter_facts_lead_in_their_own_order(graph):
    facts = graph.lookup("lemon", "taste")
    assert [fact.object for fact in facts[:2]] == ["sour", "tart"]
    assert facts[0].confidence > facts[1].confidence


@pytest.mark.parametrize(
    ("word", "pos", "lemmas"),
    [
        ("was", None, ("be",)),
        ("has", "n", ()),
        ("gas", "n", ("gas",)),
        ("geese", None, ("goose",)),
        ("gave up", "v", ("give up",)),
        ("greyer", "a", ("gray",)),
        ("zzyzzx", None, ()),
    ],
)
def test_lemmas(graph, word, pos, lemmas):
    assert graph.lemmas(word, pos) == lemmas


def test_us_is_not_a_plural(graph):
    assert "u" not in graph.lemmas("us")


def test_senses_and_links(graph):
    first = graph.senses("dogs", "n")[0]
    assert (first.id, first.lemma, first.field) == ("dog.n.01", "dog", "noun.animal")
    assert "canine.n.02" in graph.linked(first.id, "hypernym")
    assert graph.linked("hot.a.01", "antonym") == ("cold.a.01",)
    assert graph.sense("no.such.sense") is None
    assert "bought" in graph.irregular_forms("buy")


def test_starter_lines_are_well_formed(graph):
    lines = list(starter.subjects())
    assert len(lines) >= 2_500
    assert sum(len(values) for line in lines for values in line.facts.values()) >= 12_000
    assert {relation for line in lines for relation in line.facts} <= set(RELATIONS)
    unknown = [
        s.sense for s in lines if not (s.sense.endswith(".00") or graph.sense(s.sense).gloss)
    ]
    assert unknown == []


def test_threads_and_copies_agree(graph):
    terms = [line.names[0] for line in starter.subjects()][::15][:200]
    expected = [graph.lookup(term, "color") for term in terms]
    with pickle.loads(pickle.dumps(graph)) as copy, ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda _: [copy.lookup(term, "color") for term in terms], range(8))
        assert list(found) == [expected] * 8


@settings(max_examples=60)
@given(st.text(st.characters(exclude_categories=()), max_size=12))
def test_any_text_can_be_looked_up(graph, term):
    assert all(0 < fact.confidence <= 1 for fact in graph.lookup(term))


@given(st.text("abdefhlosvxyz", min_size=3, max_size=8))
def test_plurals_lead_back_to_their_noun(noun):
    assert all(noun in base_forms(plural, "n") for plural in regular_plurals(noun))


@pytest.mark.parametrize(
    ("term", "key"),
    [("The Grey_Café", "gray cafe"), ("XJ-200", "xj-200"), ("vitamin A", "vitamin a")],
)
def test_keys(term, key):
    assert normalize(term) == key


def test_path_joins_two_terms(graph, run):
    result = run("path", "lemons", "banana", "--json")
    first, *_, last = map(json.loads, result.stdout.splitlines())
    assert (first["subject"], last["subject"]) == ("lemon", "banana")
    assert graph.path_between("lemon", "zzyzzx") == []


def test_lookup_command(graph, run):
    first = json.loads(run("lookup", "snow", "--relation", "color", "--json").stdout.split("\n")[0])
    assert (first["object"], first["sources"][0]) == ("white", "starter")
    assert "(snow, color, white)" in run("lookup", "snow").stdout
    unknown = run("lookup", "snow", "--relation", "colr")
    assert (unknown.exit_code, unknown.stdout) == (0, "")
    assert "color" in unknown.stderr


def test_info_names_sources_and_licences(graph, run):
    info = json.loads(run("info", "--json").stdout)
    assert {source["name"] for source in info["sources"]} >= {"starter", "wordnet"}
    assert info["fingerprint"] == graph.fingerprint
    assert "Princeton" in run("info").stdout


def test_views_around_a_term(graph):
    network = graph.to_networkx(around="snow")
    assert "color" in {edge["relation"] for edge in network["snow"]["white"].values()}
    rows = graph.to_rdflib(around=["snow"]).query(
        "SELECT ?value WHERE { <urn:tacitqa:term:snow> <urn:tacitqa:relation:color> ?value }"
    )
    assert "urn:tacitqa:term:white" in {str(value) for (value,) in rows}


def test_the_graph_argument(graph):
    assert tacitqa.open_graph(False) is None
    assert tacitqa.open_graph(graph) is graph
    assert tacitqa.open_graph(graph.path).lookup("buy", DEFINITION) == graph.lookup(
        "buy", DEFINITION
    )


def test_looking_up_needs_no_network(graph, run, monkeypatch):
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("a connection was made"))
    monkeypatch.setattr("socket.getaddrinfo", lambda *_: pytest.fail("a host was looked up"))
    assert "(lemon, color, yellow)" in run("lookup", "lemon", "--relation", "color").stdout
