import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tacitqa.datasets.generator import Proposals, Proposer, select_rows
from tacitqa.datasets.rows import KINDS, Tally, Variant
from tacitqa.formats.squad import Example
from tacitqa.kg.triples import Triple
from tacitqa.lexicon.definitions import is_cut_of
from tacitqa.lexicon.reviewed import reviewed
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.models.masked_lm import MaskedLM
from tacitqa.text.inflection import lemmas_of


@pytest.fixture(scope="module")
def propose(graph):
    """The variants of one kind, or the reason that there are none."""
    proposer = Proposer(SenseChooser(graph, SentenceEncoder()), MaskedLM(), KINDS, seed=0)

    def call(kind, question, context="Ida did.", answer="Ida"):
        example = Example("q", question, context, (answer,), (context.index(answer),))
        return proposer(example).kinds[kind]

    return call


def questions(variants):
    return [] if isinstance(variants, str) else [variant.question for variant in variants]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who purchased the land?", "Who bought the land?"),
        ("When was the Opera House purchased?", "When was the Opera House bought?"),
        ("Who won a prize in 1990?", "Who won an award in 1990?"),
        ("Which two countries have a coast?", "Which two nations have a coast?"),
        ("What is the largest lake?", "What is the biggest lake?"),
    ],
)
def test_synonyms_take_the_form_of_the_old_word(propose, question, expected):
    assert expected in questions(propose("synonym", question))


def test_a_name_stays_whole(propose):
    made = [q for kind in KINDS for q in questions(propose(kind, "Who built the Great Wall?"))]
    assert made
    assert all("the Great Wall" in question for question in made)


def test_a_verb_is_not_taken_for_a_noun(propose):
    made = [q for kind in KINDS for q in questions(propose(kind, "Who books the rooms?"))]
    assert set(made) <= {"Who reserves the rooms?"}


@pytest.mark.parametrize("kind", ["synonym", "definition"])
@pytest.mark.parametrize(
    "question",
    [
        "Who is he?",
        'Who sang "my old car"?',
        "Who was at the high school?",
        "Who has a car-free day?",
        "What does car mean?",
        "Who purchased the carr?",
    ],
)
def test_in_doubt_there_is_a_reason_and_no_variant(propose, kind, question):
    assert isinstance(propose(kind, question), str)


def test_the_new_word_is_absent_from_the_passage(propose):
    context = "Ida purchased the land, and buys more each year."
    reason = propose("synonym", "Who purchased the land?", context)
    assert reason == "the passage has the synonym too"


def test_a_word_of_the_passage_is_replaced_first(propose):
    variants = propose("synonym", "Which country has the largest lake?", "Ida's is largest.")
    assert variants[0].question == "Which country has the biggest lake?"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("In what decade did Ida sing?", "In what 10-year period did Ida sing?"),
        ("What changed in a decade?", "What changed in a period of 10 years?"),
        ("How many droughts were there?", "How many shortages of rainfall were there?"),
        ("When was the club established?", "When was the club set up?"),
        ("Who invaded Velmouth?", "Who marched into Velmouth?"),
        ("Who published the map?", "Who put the map into print?"),
        ("Where does Omar currently work?", "Where does Omar work at this time?"),
        ("Who tried to swim?", "Who made an attempt to swim?"),
        ("Who is trying to swim?", "Who is making an attempt to swim?"),
        ("What type of tree grows there?", "What particular kind of tree grows there?"),
        ("Who met the French army?", "Who met the French military force?"),
        ("Who met Omar's army?", "Who met Omar's military force?"),
        ("What illegal drug was there?", "What drug prohibited by law was there?"),
        ("Which species are extinct?", "Which species are no longer in existence?"),
        ("Which team won the cup?", "Which team was the winner of the cup?"),
        ("Which key figures participated in it?", "Which key figures were involved in it?"),
        ("What allowed Omar to leave?", "What made it possible for Omar to leave?"),
        ("What led to the strike?", "What resulted in the strike?"),
        ("Who ate the majority of the cake?", "Who ate the greater part of the cake?"),
        ("Who is considered a hero?", "Who is deemed to be a hero?"),
        ("What is Oslo sometimes known as?", "What is Oslo known as in certain cases?"),
    ],
)
def test_definitions_fit_the_sentence(propose, question, expected):
    assert expected in questions(propose("definition", question))


@pytest.mark.parametrize("question", ["Who ran the war office?", "Who saw the war of 1812?"])
def test_a_definition_needs_room(propose, question):
    assert not any("armed" in made for made in questions(propose("definition", question)))


@pytest.mark.parametrize(
    "question",
    [
        "Who argued she would go?",
        "Who saw Ida's drought?",
        "Who read her treaty?",
        "Who saw the long drought?",
        "Who saw the drought in Leeds?",
        "Who saw the middle of the century?",
        "Who had to try to swim?",
        "Who replaced him?",
        "Who soundly defeated Omar?",
        "What caused a loss to Omar?",
        "What is the main tourist attraction?",
        "Who lived in the 4th century?",
        "Who saw the vast majority of them?",
        "Who had a majority?",
        "Who met the majority of voters?",
        "Who allowed the sale?",
        "Who agreed with Omar as a rule?",
        "What was the club established on?",
        "Who has access to published files?",
        "From where did the tale arise?",
        "When was the film ultimately shown?",
        "What is sometimes used to dye wool?",
    ],
)
def test_a_phrase_does_not_strand_what_is_beside_it(propose, question):
    assert propose("definition", question) == "the sentence has no room for a phrase"


@pytest.mark.parametrize(
    ("phrase", "gloss", "is_cut"),
    [
        ("give rise to ~", "give rise to; cause to happen", True),
        ("make it possible for ~ to", "make it possible through a specific action", True),
        ("[to] result in ~", "tend to or result in", True),
        ("manufacturing plant", "a plant with facilities for manufacturing", True),
        ("set ~ up", "set in motion", False),
        ("ruling family", "a sequence of powerful leaders in the same family", False),
    ],
)
def test_a_cut_adds_only_joining_words(phrase, gloss, is_cut):
    assert is_cut_of(phrase, gloss) == is_cut


def test_no_definition_has_the_word_that_it_defines():
    circular = [
        word
        for (word, _), cuts in reviewed("definitions").items()
        if any(word in lemmas_of(part) for cut in cuts for part in cut.split())
    ]
    assert circular == []


def test_a_definition_does_not_give_the_answer_away(propose):
    reason = propose("definition", "Who saw the war?", "The armed men saw it.", "armed men")
    assert reason == "the definition gives the answer away"


@pytest.mark.parametrize(
    ("question", "thing"),
    [
        ("What fruit did Ida buy?", "the fruit that Ida bought"),
        ("What did Ida buy?", "the food that Ida bought"),
        ("Which fruit was sold in Leeds?", "the fruit that was sold in Leeds"),
        ("What fruit is the drink made from?", "the fruit that the drink is made from"),
        ("From what fruit is the drink made?", "the fruit from which the drink is made"),
        ("The drink is made from what fruit?", "the fruit that the drink is made from"),
        ("What fruit may have been sold?", "the fruit that may have been sold"),
        ("What is the main export of Velmouth?", "the main export of Velmouth"),
    ],
)
def test_an_attribute_question_points_to_the_answer(propose, question, thing):
    variants = propose("attribute", question, "At the market Ida paid for a lemon.", "a lemon")
    answers = {variant.question: variant.answers[0] for variant in variants}
    assert answers[f"What color is {thing}?"] == "yellow"
    assert answers[f"What is the typical taste of {thing}?"] == "sour"


def test_the_top_of_mount_fuji(propose):
    context = "The top of Mount Fuji is covered with snow."
    variants = propose("attribute", "What does the top of Mount Fuji have?", context, "snow")
    [color] = [variant for variant in variants if variant.facts[0].relation == "color"]
    assert color.question == "What color is the substance that the top of Mount Fuji has?"
    assert color.answers[0] == "white"


@pytest.mark.parametrize("color", ["yellow", "blue"])
def test_a_stated_or_contradicted_value_is_not_asked(propose, color):
    context = f"Ida bought a lemon. It was {color}."
    variants = propose("attribute", "What fruit did Ida buy?", context, "a lemon")
    relations = {variant.facts[0].relation for variant in variants}
    assert "taste" in relations
    assert "color" not in relations


@pytest.mark.parametrize(("thing", "is_asked"), [("snow covers", True), ("snow boots", False)])
def test_the_subject_must_stand_alone(propose, thing, is_asked):
    variants = propose("attribute", "What covers the hill?", f"Here {thing} the hill.", "snow")
    assert ("What color is the substance that covers the hill?" in questions(variants)) == is_asked


def test_an_egg_is_not_called_an_animal(propose):
    reason = propose("attribute", "Insects hatch from what?", "Most hatch from eggs.", "eggs")
    assert isinstance(reason, str)


def test_a_value_that_varies_is_not_asked(propose):
    variants = propose("attribute", "What animal did Ida buy?", "Ida bought a dog.", "a dog")
    relations = {variant.facts[0].relation for variant in variants}
    assert "sound" in relations
    assert "color" not in relations


def test_no_swap_takes_over_its_kind():
    def proposal(number):
        word = "common" if number % 2 else f"rare{number}"
        variant = Variant("synonym", "Who?", (Triple(word, "synonym_is", "other"),))
        return Proposals(Example(str(number), "Who?", "Ida."), {"synonym": [variant]})

    tally = Tally()
    rows = list(select_rows(map(proposal, range(1000)), False, tally))
    common = sum(row["facts"][0]["subject"] == "common" for row in rows)
    assert 0.015 < common / len(rows) <= 0.02
    assert tally.skips["synonym"]["the swap is already common"] == 500 - common


WORDS = "What Who did was the a of in to by and car bought lemon founded often , ' 's - \" 4 é"


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8))
def test_any_question_gives_new_questions_or_a_reason(propose, words):
    question = f"What {' '.join(words)}?"
    for kind in KINDS:
        made = propose(kind, question, "Ida bought a lemon.", "lemon")
        assert made
        assert question not in questions(made)
