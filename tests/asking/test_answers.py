"""Whole answers, with the real reader and the default graph."""

import pytest

FUJI = "The top of Mount Fuji is covered with snow."
HENRY = "Henry bought a laptop to learn programming and a camera to film birds."
HOMETOWN = "My hometown doubled in size in a decade and flooded in a day."
MARKET = "Ida went to the market and bought a lemon. She put it in the bag beside her hammer."
PACKING = "Nora packed a pillow and a hammer for the trip. Her sister stayed at home with the cat."


def triples(answer):
    return [(fact.subject, fact.relation, fact.object) for fact in answer.facts]


@pytest.mark.parametrize(
    ("text", "question", "expected", "kind"),
    [
        (FUJI, "What does the top of Mount Fuji have?", "snow", "text"),
        (FUJI, "What color does the top of Mount Fuji have?", "white", "attribute"),
        (FUJI, "What is the temperature on top of Mount Fuji?", "cold", "attribute"),
        (HENRY, "Why did Henry buy a notebook?", "to learn programming", "synonym"),
        (
            HOMETOWN,
            "What happened to my hometown in a period of ten years?",
            "doubled in size",
            "definition",
        ),
        (MARKET, "what would the fruit she bought taste like", "sour", "attribute"),
        (MARKET, "WHAT COLOUR IS THE LEMON?", "yellow", "attribute"),
        (MARKET, "Describe the flavour of the lemon.", "sour", "attribute"),
        (MARKET, "What's the tool made from?", "metal", "attribute"),
        ("Omar lay down on a pillow.", "How does it feel to the touch?", "soft", "attribute"),
        ("A tabby sat on the wall.", "What sound does the tabby make?", "meow", "attribute"),
        ("Omar ordered an iced coffee.", "What temperature is the coffee?", "cold", "attribute"),
        ("Omar scraped the burnt toast.", "What color is the toast?", "black", "attribute"),
        ("They drank melted snow.", "What state of matter is the snow?", "liquid", "attribute"),
        ("The snow melted in the sun.", "Is the snow solid or liquid?", "liquid", "attribute"),
        ("Ida bought a lemon.", "what's its colour", "yellow", "attribute"),
        (FUJI, "What's the snow's color?", "white", "attribute"),
        (FUJI, "Is the top of Mount Fuji cold?", "yes", "yes_no"),
        (FUJI, "Is the top of Mount Fuji hot?", "no", "yes_no"),
        (FUJI, "Is the top of Mount Fuji hot or cold?", "cold", "attribute"),
        (MARKET, "Is the lemon a vegetable?", "no", "yes_no"),
        ("A duck crossed the road.", "Can the duck swim?", "yes", "yes_no"),
        (PACKING, "Which of the things she packed is softer?", "pillow", "comparison"),
        (MARKET, "Which is heavier, the lemon or the hammer?", "hammer", "comparison"),
        (MARKET, "Is the lemon heavier than the hammer?", "no", "yes_no"),
        (HENRY, "What is another word for laptop?", "notebook", "synonym"),
        (
            "A thief stole a ladder from the yard.",
            "What is the stolen item used for?",
            "climbing",
            "attribute",
        ),
        (
            "Its first inhabitant was a lion.",
            "What sound does the first inhabitant make?",
            "roar",
            "attribute",
        ),
        ("An ant crossed the table.", "How many legs does the ant have?", "six", "attribute"),
        ("Ida knitted with wool.", "What animal does the wool come from?", "sheep", "attribute"),
        ("A pigeon landed.", "Is the pigeon covered in fur or feathers?", "feathers", "attribute"),
        ("An elephant walked by.", "Is the elephant grey or pink?", "grey", "attribute"),
        ("Omar opened the freezer.", "Is it hot inside the freezer?", "no", "yes_no"),
        ("Omar lit the oven.", "Is the oven hot at noon?", "yes", "yes_no"),
    ],
)
def test_answers(answerer, text, question, expected, kind):
    answer = answerer.ask(question, text)
    assert (answer.text, answer.kind) == (expected, kind)
    assert text[answer.evidence.start : answer.evidence.end] == answer.evidence.text
    assert answerer.min_score <= answer.score <= 1


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (
            "After the eruption the top was covered with gray snow.",
            "What color was the top?",
            "gray",
        ),
        ("Ida found a banana. It had turned black.", "What color is the banana?", "black"),
        ("The soap smelled of bacon.", "What does the soap smell like?", "bacon"),
        ("They grow a grass whose blades are purple.", "What color is the grass?", "purple"),
        ("The soup came chilled.", "Was the soup hot or cold?", "chilled"),
        ("A crow nests here. The bird is white.", "What color is the crow?", "white"),
        (
            "Omar found a beer. It had stood by the stove and was warm.",
            "Was the beer warm or cold?",
            "warm",
        ),
        ("We cut up a cucumber. The skin was yellow.", "What color was the cucumber?", "yellow"),
        ("The limes that came today are still orange.", "What color are the limes?", "orange"),
        ("He smashed a bottle. It was made of sugar.", "What was the bottle made of?", "sugar"),
    ],
)
def test_the_text_wins(answerer, text, question, expected):
    answer = answerer.ask(question, text)
    assert (answer.text, answer.kind, answer.facts) == (expected, "text", ())


@pytest.mark.parametrize(
    "text",
    [
        "Ida picked a lime. She dropped it into a blue bowl.",
        "Ida picked a lime. Her brother was painting the fence red.",
        "In her pink coat, Ida picked a lime.",
        "Ida dropped a lime on her dress, which was white.",
        "The cart that carried the lime was red.",
    ],
)
def test_another_things_value_is_not_taken(answerer, text):
    assert answerer.ask("What color is the lime?", text).text == "green"


def test_a_value_stated_far_away_in_the_document_wins(answerer):
    filler = "The committee met again and the minutes were approved.\n\n" * 200
    text = f"Ida ate the banana at the summit.\n\n{filler}That banana was purple."
    assert answerer.ask("What color was the fruit Ida ate at the summit?", text).text == "purple"


@pytest.mark.parametrize(
    ("text", "question", "reason"),
    [
        (FUJI, "What color is the car?", "unknown subject"),
        ("Ida ate a banana.", "What colour is the car?", "unknown subject"),
        ("The gate is green.", "What color is the car?", "unknown subject"),
        ("Ida bought a car.", "What color is the car?", "no typical value"),
        ("Ida parked her car by the green gate.", "What color is the car?", "no typical value"),
        ("The gate is green.", "When is lunch?", "not in the text"),
        ("There was no snow on the hill.", "What color was the snow?", "not in the text"),
        ("The snow was not white.", "What color was the snow?", "not in the text"),
        ("Ida dyed the milk.", "What color is the milk?", "no typical value"),
        ("Ida bought a car.", "Is the car red?", "no typical value"),
        (
            "The crane lifted steel at the building site.",
            "What does the crane eat?",
            "unknown subject",
        ),
        ("A snake slid by.", "How many legs does the snake have?", "unknown subject"),
        ("An owl called.", "Where was the owl?", "not in the text"),
    ],
)
def test_no_answer_gives_its_reason(answerer, text, question, reason):
    answer = answerer.ask(question, text)
    assert (answer.text, answer.kind, answer.evidence) == (None, "none", None)
    assert answer.reason.startswith(reason)
    assert answer.score < answerer.min_score


def test_no_answer_offers_the_nearest_fact_and_the_readers_guess(answerer):
    answer = answerer.ask("What color is the car?", "Ida bought a car.")
    assert triples(answer) == [("car", "color", "varies")]
    assert answer.alternatives[0].text in "Ida bought a car."


def test_the_facts_used_are_shown(answerer):
    color = answerer.ask("What color does the top of Mount Fuji have?", FUJI)
    assert (triples(color), color.evidence.text) == ([("snow", "color", "white")], "snow")
    assert triples(answerer.ask("Why did Henry buy a notebook?", HENRY)) == [
        ("laptop", "synonym_is", "notebook")
    ]


def test_a_sense_is_chosen_in_context(answerer):
    machine = answerer.ask(
        "What is the crane made of?", "The crane lifted beams at the building site."
    )
    assert machine.facts[0].sense == "crane.n.04"
    river = answerer.ask("What does bank mean here?", "We fished from the muddy bank of the river.")
    money = answerer.ask("What does bank mean here?", "The bank lent her money for a mortgage.")
    factory = answerer.ask(
        "meaning of plant here?", "The plant makes tires and employs 200 workers."
    )
    assert factory.facts[0].sense == "plant.n.01"
    assert "slop" in river.text
    assert "banking" in money.text or "financial" in money.text


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What color is snow?", "white"),
        ("what colour is burnt toast", "black"),
        ("Is a lemon sweet?", "no"),
        ("Which is bigger, a mouse or an elephant?", "elephant"),
        ("Can a cow fly?", "no"),
        ("Can a penguin fly?", "no"),
        ("Can a sparrow fly?", "yes"),
        ("Would an anvil float?", "no"),
        ("Can you eat a banana?", "yes"),
        ("Is a hammer safe to eat?", "no"),
        ("Can a cow count?", None),
        ("What is a decade?", "a period of 10 years"),
        ("What color is a car?", None),
        ("What color is a zorblat?", None),
        ("Who won?", None),
    ],
)
def test_the_graph_answers_alone(answerer, question, expected):
    answer = answerer.ask(question)
    assert (answer.text, answer.evidence) == (expected, None)


def test_a_review_answers_questions_about_its_writer(answerer):
    review = "Nice kettle, boils fast. I keep mine in the garage since the kitchen is tiny."
    assert "garage" in answerer.ask("where does the reviewer keep the kettle", review).text


def test_several_answers_are_distinct(answerer):
    answer = answerer.ask("Who sang?", "Ida sang. Later Omar sang.", top_k=3)
    assert {"Ida", "Omar"} <= {each.text for each in (answer, *answer.alternatives)}
    answer = answerer.ask("Who won?", "Zbigniewa Okonkwo won.", top_k=10)
    places = [(each.evidence.start, each.evidence.end) for each in (answer, *answer.alternatives)]
    assert len(places) == len(set(places))


def test_an_answer_at_the_end_of_a_long_text(answerer):
    text = "The meeting went on and on. " * 350 + "The key is under the blue pot."
    answer = answerer.ask("Where is the key?", text)
    assert answer.text == text[answer.evidence.start : answer.evidence.end] == "under the blue pot"
