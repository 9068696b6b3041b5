import bz2
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tacitqa.builders import statements
from tacitqa.builders.wikipedia_pages import GAP, prose
from tacitqa.errors import InputError

HEAD = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo/>'
WORDS = "snow white as is of - , the bark made ( light"
WHITE = "White is the lightest color. It is the color of fresh snow."
QUINCE = "{{Infobox|a=b}}\nThe '''quince''' is a hard yellow [[fruit]].&lt;ref&gt;Blue&lt;/ref&gt;"


def page(title, text, extra="<ns>0</ns>"):
    return f"<page><title>{title}</title>{extra}<revision><text>{text}</text></revision></page>"


def articles(**texts):
    return "".join(json.dumps({"title": t, "text": text}) + "\n" for t, text in texts.items())


@pytest.fixture
def two_streams():
    first = HEAD + page("Template:Pear", "A pear is a blue fruit.", "<ns>10</ns>")
    alias = page("Cydonia", "#REDIRECT [[Quince]]", '<ns>0</ns><redirect title="Quince"/>')
    second = page("Quince", QUINCE) + alias + "</mediawiki>"
    return bz2.compress(first.encode()) + bz2.compress(second.encode())


def test_an_article_names_and_supports_a_vague_edge(build, write, dump):
    before = build(conceptnet=write(dump("RelatedTo snow white 2"))).lookup("snow", "color")[0]
    fact = build(wikipedia=write(articles(White=WHITE), "jsonl")).lookup("snow", "color")[0]
    assert (fact.object, fact.sources) == ("white", ("conceptnet", "wikipedia"))
    assert fact.support == "It is the color of fresh snow."
    assert fact.confidence >= 0.5 > before.confidence


def test_multistream_dump_with_a_redirect(build, write, two_streams, answers):
    graph = build(wikipedia=write(two_streams, "xml.bz2"))
    assert answers(graph, "quince", "color") == answers(graph, "cydonia", "color") == ["yellow"]
    assert graph.lookup("quince", "category")[0].support == "The quince is a hard yellow fruit."
    assert graph.lookup("pear") == []


def test_every_core_gives_the_same_graph(build, write, two_streams, monkeypatch):
    files = [write(two_streams, "xml.bz2"), write(articles(White=WHITE), "jsonl")]
    alone = list(build(wikipedia=files).facts())
    monkeypatch.setenv("TACITQA_WORKERS", "2")
    assert list(build(wikipedia=files).facts()) == alone


def test_a_cut_dump_leaves_the_old_graph(build, write, two_streams):
    path = build().path
    before = path.read_bytes()
    for cut in (two_streams[:-20], bz2.compress((HEAD + page("Quince", QUINCE)).encode())):
        with pytest.raises(InputError, match="cut short"):
            build(wikipedia=write(cut, "xml.bz2"))
    assert path.read_bytes() == before


def test_malformed_lines_are_located(build, write, caplog):
    build(wikipedia=write(articles(White=WHITE) + '{"title": 3}\n[\n', "jsonl"))
    assert "2 malformed lines (lines 2, 3)" in caplog.text


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("Tor is a hill {{formatnum:410}} m high.", "Tor is a hill 410 m high."),
        ("It is {{convert|3|m|ft}} long.{{cn}}", "It is 3 m long."),
        ("It is {{unknown|red}} here.", f"It is {GAP} here."),
        ("[[File:A.jpg|A blue one]]A [[pear tree|pear]]\n== Uses ==\n* list", "A pear"),
    ],
)
def test_wikitext_as_prose(wikitext, text):
    assert prose(wikitext).strip() == text


@pytest.mark.parametrize(
    ("definition", "statement", "is_made"),
    [
        ("a small yellow fruit", ("color", "yellow", "head"), True),
        ("a shrub with yellow flowers", ("color", "yellow", "head"), False),
        ("a long-tailed monkey", ("shape", "long", "head"), False),
        ("a light blue stone", ("weight", "light", "head"), False),
        ("a tick of woodlands", ("sound", "tick", "head"), False),
        ("an iris native to central and southern Europe", ("location", "central", "phrase"), False),
        ("a stick made of wax", ("material", "wax", "phrase"), True),
        ("a stick not made of wax", ("material", "wax", "phrase"), False),
        ("a tool used for cutting bread", ("purpose", "cutting bread", "phrase"), True),
    ],
)
def test_what_a_definition_states(definition, statement, is_made):
    assert (statement in statements.defined(definition)) == is_made


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8))
def test_mentions_are_of_words_in_the_sentence(words):
    found = [
        *statements.mentions(words, {"snow": True}),
        *statements.near_colors(words, {"snow": True}),
    ]
    assert all(noun in words and value in words for noun, (_, value, _) in found)
    assert all(value.split()[0] in words for _, value, _ in statements.defined(" ".join(words)))
