import pytest

from tacitqa.kg.triples import SYNONYM
from tacitqa.lexicon.definitions import NounPhrase, is_cut_of, phrases
from tacitqa.lexicon.reviewed import reviewed
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.lexicon.stand_ins import stand_ins
from tacitqa.models.encoder import SentenceEncoder


@pytest.fixture(scope="module")
def chooser(graph):
    return SenseChooser(graph, SentenceEncoder())


def marked(text):
    return text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("The [crane] lifted steel.", "crane.n.04"),
        ("A [crane] waded through the marsh on its long legs.", "crane.n.05"),
        ("The [bank] lent us the money.", "depository_financial_institution.n.01"),
        ("Reeds grow on the river's [bank].", "bank.n.01"),
    ],
)
def test_the_context_decides(chooser, text, sense):
    ranked = chooser.rank(*marked(text), "n")
    assert ranked[0][0].id == sense
    assert sum(chance for _, chance in ranked) == pytest.approx(1)


def test_only_the_offered_senses_are_ranked(chooser, graph):
    bird = graph.sense("crane.n.05")
    assert chooser.rank(*marked("The [crane] lifted steel."), among=[bird]) == [(bird, 1.0)]


def test_an_unknown_word_has_no_sense(chooser):
    assert chooser.rank(*marked("The [zorble] hums.")) == []


@pytest.mark.parametrize(
    ("text", "pos", "best"),
    [("[couch]", None, "sofa"), ("[doctor]", None, "physician"), ("They [began].", "v", "start")],
)
def test_the_best_stand_in(chooser, text, pos, best):
    assert stand_ins(chooser, *marked(text), pos)[0].word == best


def test_a_near_synonym_stands_in(chooser):
    assert "notebook" in [stand_in.word for stand_in in stand_ins(chooser, "laptop", 0, 6)]


def test_every_reviewed_synonym_is_in_the_graph(graph):
    missing = [
        (word, synonym)
        for (word, _), synonyms in reviewed("synonyms").items()
        for synonym in synonyms
        if synonym not in {fact.object for fact in graph.lookup(word, SYNONYM)}
    ]
    assert missing == []


def test_every_reviewed_definition_is_cut_from_a_gloss(graph):
    missing = [
        (word, cut)
        for (word, pos), cuts in reviewed("definitions").items()
        for cut in cuts
        if not any(is_cut_of(cut, sense.gloss) for sense in graph.senses(word, pos))
    ]
    assert missing == []


def test_a_cut_keeps_the_order_of_the_gloss():
    assert is_cut_of("large area", "a large and densely populated urban area")
    assert not is_cut_of("urban large area", "a large and densely populated urban area")


def test_only_reviewed_cuts_are_used(graph):
    assert phrases(graph.sense("decade.n.01")) == ("period of 10 years",)
    assert phrases(graph.sense("organist.n.01")) == ()


@pytest.mark.parametrize(
    ("phrase", "plural"),
    [
        ("period of 10 years", "periods of 10 years"),
        ("person who operates a farm", "people who operate a farm"),
        ("land mass surrounded by water", "land masses surrounded by water"),
        ("written work", "written works"),
        ("father or mother", None),
    ],
)
def test_plurals(phrase, plural):
    assert NounPhrase.parse(phrase).plural() == plural
