import gzip

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tacitqa
from tacitqa.errors import InputError

EDGES = (
    "IsA quince fruit 2",
    "HasProperty quinces yellow 3",
    "MadeOf ladle steel 3",
    "UsedFor ladle buy_soup 3",
    "AtLocation ladle in_kitchen 3",
    "PartOf handle ladle 3",
    "Synonym ladle dipper 3",
    "HasProperty crane/n/wn/animal gray 3",
    "HasProperty crane/n/wn/artifact yellow 3",
    "IsA /c/fr/poire /c/fr/fruit 2",
    "ExternalURL pear https://example.org/wiki/pear 1",
    "dbpedia/genre pear jazz 1",
)


@pytest.mark.parametrize(
    ("term", "relation", "value"),
    [
        ("quince", "category", "fruit"),
        ("quince", "color", "yellow"),
        ("ladle", "material", "steel"),
        ("ladle", "purpose", "buying soup"),
        ("ladle", "location", "kitchen"),
        ("ladle", "part", "handle"),
        ("dipper", "synonym", "ladle"),
    ],
)
def test_edges_become_named_facts(build, write, dump, answers, term, relation, value):
    graph = build(conceptnet=write(gzip.compress(dump(*EDGES).encode()), "csv.gz"))
    assert answers(graph, term, relation) == [value]


def test_senses_stay_apart(build, write, dump):
    graph = build(conceptnet=write(dump(*EDGES)))
    bird, machine = graph.senses("crane")
    assert [fact.object for fact in graph.facts_of(bird.id, "color")] == ["gray"]
    assert [fact.object for fact in graph.facts_of(machine.id, "color")] == ["yellow"]


def test_what_is_skipped_is_counted(own_home, write, dump, run):
    result = run("build", "--no-starter", "--conceptnet", write(dump(*EDGES)))
    assert "used 9, skipped 3" in result.stderr
    assert "ExternalURL 1" in result.stderr
    assert tacitqa.default_graph().lookup("wiki") == tacitqa.default_graph().lookup("pear") == []


def test_a_weak_edge_is_shown_but_is_no_answer(build, write, dump):
    [fact] = build(conceptnet=write(dump("HasProperty lemmon blue 0.1"))).lookup("lemmon", "color")
    assert fact.confidence < 0.2
    assert (fact.sources, fact.support) == (("conceptnet",), "lemmon is blue")


def test_negative_edges_count_against(build, write, dump, answers):
    edges = ["HasProperty ink red 3", "HasProperty mud red 3", "NotHasProperty mud red 3"]
    graph = build(conceptnet=write(dump(*edges, "NotCapableOf pig fly 5")))
    assert (answers(graph, "ink", "color"), answers(graph, "mud", "color")) == (["red"], [])
    assert graph.lookup("pig") == []


def test_many_competing_values_mean_no_typical_one(build, write, dump, answers):
    colors = ["red", "blue", "green", "black", "white"]
    graph = build(conceptnet=write(dump(*(f"HasProperty van {color} 2" for color in colors))))
    assert answers(graph, "van", "color") == ["varies"]


def test_a_crowds_view_of_people_is_no_answer(build, write, dump, answers):
    graph = build(conceptnet=write(dump("HasProperty woman lazy 6", "HasProperty sloth lazy 6")))
    assert answers(graph, "sloth", "property") == ["lazy"]
    assert answers(graph, "woman", "property") == []


def test_obscenities_are_no_answer(graph, tmp_path, write, dump, answers):
    edges = write(dump("IsA zorp shit 6", "IsA zorp tool 6"))
    built = tacitqa.build(tmp_path / "real.db", starter=False, conceptnet=edges)
    assert answers(built, "zorp", "category") == ["tool"]


def test_malformed_lines_are_located(build, write, dump, caplog):
    good = dump("IsA quince fruit 2")
    graph = build(conceptnet=write(f"{good}junk\n\n{good.replace('2.0', 'heavy')}{good[:30]}"))
    assert "3 malformed lines (lines 2, 4, 5)" in caplog.text
    assert graph.lookup("quince")


@pytest.mark.parametrize("content", ["", "subject,relation\n", "\t/r/IsA\t/c/fr/a\t/c/fr/b\t{}\n"])
def test_a_file_with_nothing_usable_is_an_error(build, write, content):
    with pytest.raises(InputError, match="nothing usable"):
        build(conceptnet=write(content))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 600), st.binary(max_size=3))
def test_damage_to_some_lines_spares_the_others(build, write, dump, place, junk):
    lines = dump(*EDGES).encode()
    damaged = lines[:place] + junk + lines[place + 2 :]
    with build(conceptnet=write(damaged)) as graph:
        assert ("dipper", "ladle") in {(fact.subject, fact.object) for fact in graph.facts()}


def test_a_conceptnet_lite_database_gives_the_same_facts(build, write, dump, tmp_path):
    lite = pytest.importorskip("conceptnet_lite.db")
    edges, database = write(dump(*EDGES)), tmp_path / "lite.db"
    lite.load_dump_to_db(edges, database, delete_dump=False)
    lite.db.close()
    before = database.read_bytes()
    assert list(build(conceptnet=database).facts()) == list(build(conceptnet=edges).facts())
    assert database.read_bytes() == before
    with pytest.raises(InputError, match="no such file"):
        build(conceptnet=tmp_path / "missing.db")
