from hypothesis import given
from hypothesis import strategies as st

from tacitqa.text.sentences import sentence_around, sentences
from tacitqa.text.stems import stem
from tacitqa.text.words import words

PROSE = st.text(st.sampled_from(list("abI .?!,'’\"\n\r\t-3é😀\u00a0\u2028")), max_size=60)


def test_clitics_split_and_codes_stay_whole():
    found = [word.key for word in words("Ida’s XJ-200 doesn't weigh 3.5 kg, well-known.")]
    assert found == ["ida", "'s", "xj-200", "does", "n't", "weigh", "3.5", "kg", "well", "known"]


def test_stems_join_spellings_inflections_and_numbers():
    assert (stem("colours"), stem("ten")) == (stem("color"), stem("10"))


@given(PROSE)
def test_words_are_slices_of_the_text(text):
    assert all(text[word.start : word.end] == word.text for word in words(text))


@given(PROSE)
def test_sentences_hold_every_visible_character_once(text):
    kept = "".join(text[start:end] for start, end in sentences(text))
    assert "".join(kept.split()) == "".join(text.split())


def test_the_sentence_around_a_span():
    text = "Ida sang. Later Omar sang too. Then all left."
    assert text[slice(*sentence_around(text, 16, 20))] == "Later Omar sang too."
