"""Putting a question in the text's own words, which a reader does better on."""

import re
from collections.abc import Sequence

from tacitqa.lexicon.links import Link
from tacitqa.qa.resolving.scene import Scene
from tacitqa.text.stems import stem

# What others call the "I" of a review, post or letter.
_NARRATOR = re.compile(
    r"(?P<credit>,? ?according to )?(?:\b(?P<verb>does|is|has) )?\b(?:the|this) "
    r"(?P<role>writer|author|reviewer|poster|sender|user|customer|buyer|person|narrator|speaker)"
    r"(?P<own>['’]?s)?\b(?(credit),? ?)",
    re.IGNORECASE,
)
_FIRST_PERSON = {"does": "do ", "is": "am ", "has": "have "}
_LONGEST_DEFINITION = 80


def in_first_person(question: str, scene: Scene) -> str:
    """ "What does the writer like?" is asked of a first-person text as "What do I like?"."""

    def first_person(match: re.Match[str]) -> str:
        if stem(match["role"].lower()) in scene.vocabulary:
            return match[0]
        if match["credit"]:
            return " "
        if match["own"]:
            return f"{match['verb'] or ''} my".strip()
        return _FIRST_PERSON.get((match["verb"] or "").lower(), "") + "I"

    if not scene.is_informal:
        return question
    return _NARRATOR.sub(first_person, question).strip()


def in_linked_words(question: str, links: Sequence[Link]) -> str:
    """The question with each linked word or definition replaced by the text's word."""
    limit = len(question)
    for link in sorted(links, key=lambda link: (-link.asked[-1].end, -len(link.asked))):
        start, end = link.asked[0].start, link.asked[-1].end
        if end <= limit and end - start <= _LONGEST_DEFINITION:
            question = question[:start] + link.written.text + question[end:]
            limit = start
    return question
