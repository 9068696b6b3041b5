"""The Python interface around answering."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tacitqa
from tacitqa import Answerer, Document, Span
from tacitqa.errors import InputError, LimitError

FUJI = "The top of Mount Fuji is covered with snow."
COLOR = "What color does the top of Mount Fuji have?"


class LastWordReader:
    def read(self, question, context):
        end = len(context.rstrip(". "))
        return [Span(context.rfind(" ", 0, end) + 1, end, 0.9)] if end else []


class NoReader:
    def read(self, question, context):
        raise AssertionError("the reader ran")


def test_anyones_reader_gets_the_graph_behind_it(graph):
    answerer = Answerer(reader=LastWordReader(), graph=graph)
    assert answerer.ask(COLOR, FUJI).text == "white"
    assert answerer.without_graph().ask(COLOR, FUJI).text == "snow"


def test_facts_come_without_the_reader(graph):
    answerer = Answerer(reader=NoReader(), graph=graph)
    assert ("snow", "white") in [(f.subject, f.object) for f in answerer.facts(COLOR, FUJI)]
    [fact] = answerer.facts("Who bought the couch?", "Ida bought a sofa.")
    assert (fact.subject, fact.relation, fact.object) == ("sofa", "synonym_is", "couch")


def test_a_callers_passages_come_back_with_their_ids(answerer):
    passages = [Document("Ida owns a dog.", id="a"), Document(FUJI, id="b", metadata={"rank": 2})]
    evidence = answerer.ask(COLOR, *passages).evidence
    assert (evidence.id, evidence.metadata) == ("b", {"rank": 2})


def test_threads_sharing_a_library_get_one_threads_answers(answerer):
    library = answerer.index(FUJI, "Ida ate a lemon.", "Omar bought a hammer.")
    questions = [COLOR, "Who ate a lemon?", "Is the lemon sour?", "What did Omar purchase?"] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(library.ask, questions)) == [library.ask(q) for q in questions]


def test_min_score_moves_the_line(answerer, graph):
    strict = Answerer(reader=answerer.reader, graph=graph, min_score=1)
    answer = strict.ask(COLOR, FUJI)
    assert (answer.text, answer.alternatives[0].text) == (None, "white")


def test_a_users_own_relations_and_synonyms_answer(answerer, tmp_path):
    facts = tmp_path / "facts.csv"
    facts.write_text(
        "subject,relation,object\nXJ-200,voltage,48 volts\nXJ-200,color,teal\n"
        "snow,color,blue\nXJ-200,synonym_is,zapper\nCAN,color,orange\n"
    )
    with tacitqa.build(tmp_path / "own.db", facts=facts) as graph:
        own = Answerer(reader=answerer.reader, graph=graph)
        text = "Omar installed the XJ-200 on Monday and the pump on Friday."
        assert own.ask("What is the voltage of the XJ-200?", text).text == "48 volts"
        assert own.ask("What voltage does the XJ-200 have?").text == "48 volts"
        assert own.ask("What color is the XJ-200?", text).text == "teal"
        assert own.ask("What color is snow?").text == "blue"
        assert own.ask("What color is CAN?").text == "orange"
        assert own.ask("What color is a can?").text != "orange"
        answer = own.ask("When was the zapper installed?", text)
        assert (answer.text, answer.facts[0].sources) == ("Monday", ("user",))


@pytest.mark.parametrize(
    ("question", "articles", "error", "message"),
    [
        ("Who came?", [""], InputError, "empty"),
        ("Who came?", ["  "], InputError, "empty"),
        ("", [FUJI], InputError, "empty"),
        ("???", [FUJI], InputError, "no words"),
        ("why " * 600, [FUJI], LimitError, "limit"),
    ],
)
def test_bad_input_is_named(answerer, question, articles, error, message):
    with pytest.raises(error, match=message):
        answerer.ask(question, *articles)


QUESTION_WORDS = (
    "what which is are does can how where the a it or and of than made color heavier most more "
    "less mean word another for snow lemon hot cold thing kind have , 's not CAN here taste like"
)
TEXT_WORDS = "the a snow lemon is was no not gray burnt made of covered with it and , . \n é 😀"


def sayings(vocabulary, longest):
    return st.lists(st.sampled_from(vocabulary.split(" ")), min_size=1, max_size=longest).map(
        " ".join
    )


@settings(max_examples=400)
@given(sayings(QUESTION_WORDS, 9), sayings(TEXT_WORDS, 14), st.booleans())
def test_any_word_salad_gets_a_well_formed_answer(salad_answerer, question, text, has_text):
    try:
        answer = salad_answerer.ask(question, *[text] * has_text, top_k=2)
    except InputError:
        assert not text.strip() or not any(character.isalnum() for character in question)
        return
    assert 0 <= answer.score <= 1
    assert (answer.text is None) == (answer.kind == "none") == (answer.reason is not None)
    if answer.evidence:
        assert text[answer.evidence.start : answer.evidence.end] == answer.evidence.text


@pytest.fixture(scope="module")
def salad_answerer(graph):
    return Answerer(reader=LastWordReader(), graph=graph)
