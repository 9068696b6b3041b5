"""The kinds of question that need more than a span."""

from dataclasses import dataclass

from tacitqa.kg.relations import Relation


@dataclass(frozen=True)
class Phrase:
    """How a question refers to a thing: "the ripe fruit she bought".

    `name` is its first nouns ("ripe", "fruit"), and is empty for "it" or "the thing". `clause`
    holds the content words that narrow it down ("bought"), and `clause_question` asks for whatever
    they are true of ("What did she bought?"). A reader needs no better grammar than that.
    """

    text: str
    name: tuple[str, ...]
    clause: tuple[str, ...]
    clause_question: str | None


@dataclass(frozen=True)
class AttributeQuestion:
    """ "What color is the top?" `likeness` is how close its wording is to a known way of asking."""

    relation: Relation
    subject: Phrase
    before: str
    after: str
    likeness: float = 1.0
    is_hedged: bool = False

    def about(self, name: str) -> str:
        """The same question about something else."""
        return f"{self.before} {name} {self.after}".strip() + "?"


@dataclass(frozen=True)
class ClaimQuestion:
    """ "Is it cold?" has one claim, and "Is it hot or cold?" two. `relation` is given by a verb."""

    subject: Phrase
    claims: tuple[str, ...]
    relation: Relation | None = None
    is_action: bool = False


@dataclass(frozen=True)
class Comparison:
    """ "Which is heavier, A or B?" One phrase stands for a group ("the things she packed")."""

    quality: str
    things: tuple[Phrase, ...]
    is_reversed: bool = False
    is_yes_no: bool = False


@dataclass(frozen=True)
class WordQuestion:
    """ "What does bank mean?", or with `wants_synonym`, "What is another word for bank?"."""

    term: str
    wants_synonym: bool = False
    is_in_context: bool = False


Intent = AttributeQuestion | ClaimQuestion | Comparison | WordQuestion
