"""A stretch of a document, as words, sentences and the things that it names."""

from bisect import bisect_right
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from tacitqa.kg.triples import Sense
from tacitqa.lexicon.taxonomy import Taxonomy
from tacitqa.qa.reader import Span
from tacitqa.text.forms import is_acronym
from tacitqa.text.sentences import sentences
from tacitqa.text.stems import stem
from tacitqa.text.style import is_informal
from tacitqa.text.words import FUNCTION_WORDS, Word, words

_LONGEST_NAME = 3


@dataclass(frozen=True)
class Mention:
    """The scene's words from `first` up to `last` name a thing, known to the graph as `term`."""

    term: str
    first: int
    last: int
    start: int
    end: int


class Scene:
    """`text[start:end]`. Offsets are those of the whole `text`."""

    def __init__(self, taxonomy: Taxonomy, text: str, start: int, end: int) -> None:
        self.taxonomy = taxonomy
        self.text = text
        self.start = start
        self.end = end
        self.words = words(text, start, end)
        self.keys = [word.key for word in self.words]
        self.stems = [stem(key) for key in self.keys]
        self.vocabulary = frozenset(self.stems)
        self._starts = [word.start for word in self.words]
        self._sentence_firsts = [
            bisect_right(self._starts, first - 1) for first, _ in sentences(text, start, end)
        ] or [0]
        # What the models have said of it, since several steps may ask the same.
        self.readings: dict[str, list[Span]] = {}
        self.senses: dict[Hashable, list[tuple[Sense, float]]] = {}

    def key(self, place: int) -> str:
        """The word at `place`, or nothing beyond the scene's ends."""
        return self.keys[place] if 0 <= place < len(self.keys) else ""

    def places(self, start: int, end: int) -> range:
        """The words that begin between two offsets."""
        return range(bisect_right(self._starts, start - 1), bisect_right(self._starts, end - 1))

    def sentence(self, place: int, shift: int = 0) -> range:
        """The words of the sentence that holds the word at `place`, or of one `shift` later."""
        number = max(0, bisect_right(self._sentence_firsts, place) - 1) + shift
        if not 0 <= number < len(self._sentence_firsts):
            return range(0)
        return range(*[*self._sentence_firsts[number : number + 2], len(self.words)][:2])

    def gap(self, place: int) -> str:
        """The punctuation before the word at `place`."""
        if not 0 < place < len(self.words):
            return "."
        return self.text[self.words[place - 1].end : self.words[place].start].strip()

    def joined(self, place: int) -> bool:
        """Whether the word at `place` follows the one before it with no break."""
        return self.gap(place) in ("", "-")

    def content(self, places: range) -> list[Word]:
        return [self.words[n] for n in places if self.keys[n] not in FUNCTION_WORDS]

    @cached_property
    def is_informal(self) -> bool:
        return is_informal(self.text[self.start : self.end])

    def is_name(self, place: int) -> bool:
        """Whether the word has a capital that its place in the sentence doesn't explain."""
        return self.words[place].text.istitle() and place != self.sentence(place).start

    def same_name(self, one: Mention, other: Mention) -> bool:
        return self.stems[one.last - 1] == self.stems[other.last - 1]

    def mention_of(self, place: int) -> Mention | None:
        """The mention that the word at `place` is part of."""
        return self._mentions_by_word.get(place)

    @cached_property
    def _mentions_by_word(self) -> dict[int, Mention]:
        return {n: mention for mention in self.mentions for n in range(mention.first, mention.last)}

    @cached_property
    def mentions(self) -> list[Mention]:
        """The things named, in order. The longest name wins: "ice cream", not "ice"."""
        found = []
        first = 0
        while first < len(self.words):
            if mention := self._mention_at(first):
                found.append(mention)
            first = mention.last if mention else first + 1
        return found

    def _mention_at(self, first: int) -> Mention | None:
        word = self.words[first]
        is_own = is_acronym(word.text) and word.key in self.taxonomy.graph.own_terms
        if word.key in FUNCTION_WORDS and not is_own:
            return None
        last = first + 1
        while last < first + _LONGEST_NAME and self.joined(last):
            last += 1
        for stop in range(last, first, -1):
            if stop - 1 > first and self.keys[stop - 1] in FUNCTION_WORDS:
                continue
            start, end = self.words[first].start, self.words[stop - 1].end
            written = " ".join(word.text for word in self.words[first:stop])
            # People split compounds that dictionaries join: "sledge hammer".
            for term in dict.fromkeys((written, written.replace(" ", ""))):
                if self.taxonomy.names_a_thing(term):
                    return Mention(term, first, stop, start, end)
        return None
