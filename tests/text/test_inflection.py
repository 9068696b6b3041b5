import pytest

from tacitqa.text.inflection import article, inflect, readings, substitute


@pytest.mark.parametrize(
    ("term", "pos", "tag", "expected"),
    [
        ("reserve", "v", "VBZ", "reserves"),
        ("begin", "v", "VBD", "began"),
        ("begin", "v", "VBN", "begun"),
        ("set up", "v", "VBG", "setting up"),
        ("motor vehicle", "n", "NNS", "motor vehicles"),
        ("big", "a", "JJS", "biggest"),
        ("famous", "a", "JJS", None),
        ("zorble", "v", "VBD", None),
    ],
)
def test_inflect(term, pos, tag, expected):
    assert inflect(term, pos, tag) == expected


def test_a_word_can_have_several_readings():
    assert set(readings("books")) == {("book", "n", "NNS"), ("book", "v", "VBZ")}


@pytest.mark.parametrize(
    "phrase", ["an hour", "a university", "an urban area", "a one-way street", "an unusual day"]
)
def test_the_article_follows_the_sound(phrase):
    expected, rest = phrase.split(" ", 1)
    assert article(rest) == expected


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("Who drove a car?", "car", "automobile", "Who drove an automobile?"),
        ("An error was made where?", "error", "mistake", "A mistake was made where?"),
        ("Cars stand where?", "Cars", "automobiles", "Automobiles stand where?"),
        ("Who has a sofa bed?", "bed", "armchair", "Who has a sofa armchair?"),
    ],
)
def test_substitute_mends_articles_and_capitals(text, old, new, expected):
    start = text.index(old)
    assert substitute(text, start, start + len(old), new) == expected
