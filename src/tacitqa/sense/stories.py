"""Answering bAbI's questions, whose answer is yes, no or a word of the story."""

from tacitqa.models.head import softmax
from tacitqa.sense.language_model import LanguageModel
from tacitqa.text.sentences import sentences
from tacitqa.text.words import AUXILIARIES, content_words, words

_PROMPT = "{} Based on the end of this story, answer the question. {}"
_MOST_CANDIDATES = 30


def answer_chances(language: LanguageModel, story: str, question: str) -> dict[str, float]:
    """The probability of each possible answer. Of a long story, only the end is read."""
    endings = (story[start:] for start, _ in sentences(story))
    story = next((end for end in endings if language.fits(_PROMPT.format(end, question))), story)
    prompt = _PROMPT.format(story, question)
    asked = [word.key for word in words(question)]
    latest_first = (word.key for word in reversed(content_words(story)) if word.key not in asked)
    candidates = list(dict.fromkeys(latest_first))[:_MOST_CANDIDATES]
    if not candidates or AUXILIARIES.intersection(asked[:1]):
        candidates = ["yes", "no"]
    return dict(zip(candidates, softmax(language.pick(prompt, candidates)).tolist(), strict=True))
