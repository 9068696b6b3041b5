from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tacitqa.qa.passages import passage_bounds

SENTENCE = "Dr. Okonkwo walked the dog along the river until it was dark. "
PIECES = [SENTENCE, SENTENCE * 9, "word " * 150, "x" * 900, "😀 é. ", "\n", "\r\n\r\n", " " * 700]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_passages_cover_every_word_once_and_stay_short(text):
    bounds = list(passage_bounds(text))
    passages = [text[start:end] for start, end in bounds]
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(first[1] <= second[0] for first, second in pairwise(bounds))
    assert all(passage == passage.strip() and 0 < len(passage) <= 1500 for passage in passages)


def test_cuts_fall_between_paragraphs_and_otherwise_between_sentences():
    paragraph = (SENTENCE * 9).strip()
    text = f"{paragraph}\n\n{paragraph}\n\n{SENTENCE * 50}"
    first, second, *rest = (text[start:end] for start, end in passage_bounds(text))
    assert first == second == paragraph
    assert len(rest) > 2
    assert all(each.startswith("Dr. Okonkwo") and each.endswith("dark.") for each in rest)
