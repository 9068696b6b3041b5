import json

import networkx
import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tacitqa
from tacitqa.errors import InputError
from tacitqa.kg.store import own_facts_file

HEADER = "subject,relation,object,remove\n"
FORMATS = ["ttl", "nt", "csv", "jsonl"]


def objects(graph, term, relation):
    return [fact.object for fact in graph.lookup(term, relation)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("csv", "Our parts\n\nSubject;Relation;Object\r\nXJ-200;Made by;Acme Ltd\r\n"),
        ("tsv", "subject\trelation\tobject\nXJ-200\tmade_by\tAcme Ltd\n"),
        ("jsonl", '{"subject": "XJ-200", "relation": "made by", "object": "Acme Ltd"}\n'),
        ("nt", '<http://example.org/XJ-200> <http://example.org/madeBy> "Acme Ltd" .\n'),
        (
            "ttl",
            "@prefix : <http://example.org/> . :XJ-200 :madeBy :c1 .\n"
            ':c1 <http://www.w3.org/2000/01/rdf-schema#label> "Acme Ltd" .',
        ),
    ],
)
def test_facts_may_bring_a_new_relation(build, write, name, content):
    graph = build(facts=write(content, name))
    fact = tacitqa.Triple("XJ-200", "made_by", "Acme Ltd", 1.0, None, ("user",))
    assert graph.lookup("xj-200") == graph.lookup("XJ-200s", "Made By") == [fact]
    assert "made_by" in graph.relations()


def test_own_facts_outrank_the_starter_facts(own_home, write):
    graph = tacitqa.build(facts=write(HEADER + "snow,colour,blue,\n", "csv"))
    assert objects(graph, "snow", "color")[:2] == ["blue", "white"]


def test_a_removal_lasts(build, write, dump):
    edges = write(dump("HasProperty snow black 5"))
    assert objects(build(conceptnet=edges), "snow", "color") == ["black"]
    build(facts=write(HEADER + "Snow,color,Black,yes\n", "csv"))
    for graph in (build(), build(conceptnet=edges), build(conceptnet=edges, fresh=True)):
        assert objects(graph, "snow", "color") == objects(graph, "snowfall", "color") == []
        assert graph.facts_of("snow.n.01", "color") == []


def test_later_files_add_to_earlier_ones_and_have_the_last_word(build, write):
    build(facts=write(HEADER + "zorp,color,red,\nzorp,size,small,\nzorp,shape,flat,true\n", "csv"))
    graph = build(facts=write(HEADER + "zorp,color,red,true\nzorp,shape,flat,\n", "csv"))
    assert {fact.object for fact in graph.lookup("zorp")} == {"small", "flat"}


def test_facts_outlive_the_graph_or_the_plain_file(build, write):
    path = build(facts=write(HEADER + "zorp,color,red,\n", "csv")).path
    path.unlink()
    assert objects(build(), "zorp", "color") == ["red"]
    own_facts_file(path).unlink()
    assert objects(build(fresh=True), "zorp", "color") == ["red"]


def test_edits_to_the_plain_file_are_taken_up(build, write):
    kept = own_facts_file(build(facts=write(HEADER + "zorp,color,red,\n", "csv")).path)
    kept.write_text(kept.read_text().replace("red", "pink"))
    assert objects(build(), "zorp", "color") == ["pink"]


def test_synonyms_work_both_ways_and_acronyms_are_not_words(build, write):
    graph = build(facts=write(HEADER + "CAN,synonym_is,controller area network,\n", "csv"))
    assert objects(graph, "CAN", "synonym") == ["controller area network"]
    assert objects(graph, "controller area networks", "synonym") == ["CAN"]
    assert objects(graph, "can", "synonym") == ["tin"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("csv", HEADER + "zorp,color,red,\nzorp,color,,\n", "line 3: 'object' is empty"),
        ("csv", "subject,relation,object,confidence\na,b,c,high\n", "line 2: 'confidence'"),
        ("csv", "name,value\na,b\n", "subject, relation, object"),
        ("csv", HEADER, "nothing usable"),
        ("ttl", "this is not Turtle", "not valid RDF"),
    ],
)
def test_bad_facts_change_nothing(build, write, name, content, message):
    path = build().path
    with pytest.raises(InputError, match=message):
        build(facts=write(content, name))
    assert not own_facts_file(path).exists()


@pytest.mark.parametrize("suffix", FORMATS)
def test_exports_read_back_the_same(build, write, dump, tmp_path, suffix):
    own = HEADER + '"=A1 ""x""",made by,café\\ <b>,\nCAN,synonym,bus,\nlemon,color,green,\n'
    edges = dump("HasProperty lemons waxy 3", "RelatedTo geese pond 1", "IsA crane/n/wp/x toy 2")
    graph = build(conceptnet=write(edges), facts=write(own, "csv"))
    output = tmp_path / f"all.{suffix}"
    assert tacitqa.export(output, graph=graph) == len(list(graph.facts())) > 30
    copy = tacitqa.build(tmp_path / "copy.db", starter=False, facts=output)
    assert sorted(map(repr, copy.facts())) == sorted(map(repr, graph.facts()))


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(min_size=1, max_size=8), st.sampled_from(FORMATS))
def test_any_text_survives_an_export(build, write, tmp_path, text, suffix):
    row = {"subject": "zorp", "relation": "note", "object": f"x{text}", "support": text}
    graph = build(facts=write(json.dumps(row), "jsonl"))
    tacitqa.export(tmp_path / f"some.{suffix}", graph=graph, around="zorp")
    (folder := write("").with_suffix("")).mkdir()
    copy = tacitqa.build(folder / "copy.db", starter=False, facts=tmp_path / f"some.{suffix}")
    assert set(copy.lookup("zorp")) == set(graph.lookup("zorp"))


def test_other_tools_read_the_exports(build, write, tmp_path, run):
    graph = build(facts=write(HEADER + "zorp,note,bell\x07 & <b>,\n", "csv"))
    for suffix in ("graphml", "ttl", "nt"):
        assert run("export", "-o", tmp_path / f"g.{suffix}", "--graph", graph.path).exit_code == 0
    network = networkx.read_graphml(tmp_path / "g.graphml", force_multigraph=True)
    assert network.number_of_edges() == len(list(graph.facts()))
    for suffix in ("ttl", "nt"):
        assert set(rdflib.Graph().parse(tmp_path / f"g.{suffix}")) == set(graph.to_rdflib())


def test_export_refuses_an_unknown_format_and_its_own_inputs(build, write, tmp_path):
    graph = build(facts=write(HEADER + "zorp,color,red,\n", "csv"))
    with pytest.raises(InputError, match=r"\.ttl"):
        tacitqa.export(tmp_path / "g.xlsx", graph=graph)
    with pytest.raises(InputError, match="also an input"):
        tacitqa.export(own_facts_file(graph.path), graph=graph)


@pytest.mark.parametrize("typed", ["Colour", "color.", "color:", "\uff43\uff4f\uff4c\uff4f\uff52"])
def test_a_relation_is_known_however_it_is_typed(build, write, answers, typed):
    graph = build(facts=write(f"{HEADER}zorp,{typed},red,\n", "csv"))
    assert answers(graph, "zorp", "color") == ["red"]


@pytest.mark.parametrize("command", [("predict", "-o"), ("evaluate", "--report")])
def test_no_output_replaces_the_facts_of_the_graph_in_use(build, write, run, command):
    path = build(facts=write(HEADER + "zorp,color,red,\n", "csv")).path
    dataset = write("question,context,answer\nWho sang?,Ida sang.,Ida\n", "csv")
    result = run(*command, own_facts_file(path), dataset, "--graph", path)
    assert (result.exit_code, "also an input" in result.stderr) == (1, True)
    assert "zorp" in own_facts_file(path).read_text()
