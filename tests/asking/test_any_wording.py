"""No wording, however jumbled, makes asking fail."""

import random

OPENERS = "what|what is|which|how|how many|where does|is|can you|does|would|what does|meaning of"
PIECES = (
    "the the a it thing stuff item that which lemon hammer legs snow Ida bought made of from for "
    "or color hot cold heavier most mean here have to eat safe in on 's 42 , like taste word"
)
TEXTS = ["Ida bought a lemon. It was blue, and heavier than the hammer!", "Snow", "... 42 ?"]


def test_jumbled_questions_get_an_answer_or_a_reason(answerer):
    chooser = random.Random(0)
    for _ in range(300):
        rest = chooser.choices(PIECES.split(), k=chooser.randint(0, 7))
        question = " ".join([chooser.choice(OPENERS.split("|")), *rest])
        articles = chooser.sample(TEXTS, chooser.randint(0, 1))
        answer = answerer.ask(question, *articles)
        assert bool(answer.text) != bool(answer.reason), question
        assert 0 <= answer.score <= 1
        if evidence := answer.evidence:
            assert articles[0][evidence.start : evidence.end] == evidence.text
