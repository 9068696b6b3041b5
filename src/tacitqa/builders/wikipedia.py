"""Wikipedia: what a thing's article says of it, and what other articles say in passing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from tacitqa import progress
from tacitqa.builders import statements
from tacitqa.builders.inputs import Report, version_of
from tacitqa.builders.tally import tally
from tacitqa.builders.wikipedia_pages import GAP, Page, prose, read_pages
from tacitqa.kg.evidence import Evidence, Source
from tacitqa.kg.naming import RELATION_NAMED, VALUE_WORDS
from tacitqa.kg.subjects import REDIRECT
from tacitqa.kg.triples import SYNONYM
from tacitqa.kg.writer import Writer
from tacitqa.parallel import ordered_map
from tacitqa.text.forms import american, base_forms, normalize

_TITLE = re.compile(r"(.*?)(?: \(([^()]*)\))?", re.DOTALL)
# A rough split is enough for counting, and is ten times quicker than text.sentences.
_SENTENCE_END = re.compile(r"(?<=[a-z)\d]{2}[.!?]) (?=[A-Z])|\n")
_COPULA = re.compile(r" (?:is|are) ")
_PREDICATE = re.compile(r"(.{2,40}?) (?:is |are |(?=(?:tastes?|smells?|feels?) ))(.*)")
_OPENING_SENTENCES = 8
_LONGEST_SENTENCE = 600


def add(writer: Writer, paths: Sequence[Path], nouns: Mapping[str, bool]) -> list[Report]:
    """`nouns` says which words are common nouns, and which of those are worth listening for."""
    reports = [Report(path) for path in paths]
    pages = chain.from_iterable(
        progress.track(read_pages(report), f"Reading {report.path.name}, pages")
        for report in reports
    )
    found = ordered_map(partial(_Scanner, nouns), pages, processes=True, chunk_size=50)
    with writer.replacing(Source.wikipedia, version_of(paths), paths):
        writer.add_evidence(Source.wikipedia, tally(chain.from_iterable(found)))
    return reports


class _Scanner:
    def __init__(self, nouns: Mapping[str, bool]) -> None:
        self._nouns = nouns

    def __call__(self, page: Page) -> list[tuple[str, Evidence]]:
        title = self._subject(page.title)
        if page.redirect:
            target = self._subject(page.redirect)
            if title and target and title[0] != target[0] and not (title[1] or target[1]):
                return [(title[0], Evidence(SYNONYM, target[0], REDIRECT))]
            return []
        text = prose(page.text) if page.is_wikitext else page.text
        sentences = [
            sentence.strip()
            for sentence in _SENTENCE_END.split(text)
            if 0 < len(sentence) < _LONGEST_SENTENCE and GAP not in sentence
        ]
        found = list(self._in_passing(sentences))
        if title and sentences and "may refer to" not in sentences[0]:
            key, sense = title
            found += [(key, said._replace(sense=sense)) for said in self._own(key, sentences)]
            if not sense:
                found += self._exemplars(key, sentences[:_OPENING_SENTENCES])
        return found

    def _subject(self, title: str) -> tuple[str, str] | None:
        """The key and sense tag of an article's subject, unless it is a proper name."""
        name, topic = _TITLE.fullmatch(title.strip()).groups()  # type: ignore[union-attr]
        is_common = re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,3}", name) and name[1:].islower()
        if not is_common:
            return None
        return normalize(name), f"n/wp/{normalize(topic).replace(' ', '_')}" if topic else ""

    def _own(self, key: str, sentences: list[str]) -> Iterator[Evidence]:
        first, *later = sentences
        name, *definition = _COPULA.split(statements.without_asides(first), maxsplit=1)
        stem = key[:-1] if len(key) > 4 else key
        if definition and stem in normalize(name):
            if kind := statements.kind_named(definition[0], self._nouns):
                yield Evidence("category", kind, "head", support=first)
            for relation, value, cue in statements.defined(definition[0]):
                if value != key:
                    yield Evidence(relation, value, cue, support=first)
        else:
            later = sentences
        for place, sentence in enumerate(later):
            opening = place < _OPENING_SENTENCES
            if opening and (said := _PREDICATE.match(sentence)) and _names(said[1], key):
                for relation, value, cue in statements.defined(said[2]):
                    yield Evidence(relation, value, cue, support=sentence)
                continue
            by_pronoun = opening and sentence.startswith(("It ", "Its ", "They ", "Their "))
            # Past the opening, only a common noun's article is worth reading.
            if by_pronoun or ((opening or key in self._nouns) and stem in sentence.lower()):
                for relation, value, cue in statements.described(sentence):
                    if value != key:
                        cue = cue.replace("article", "opening") if opening else cue
                        yield Evidence(relation, value, cue, support=sentence)

    def _exemplars(self, key: str, opening: list[str]) -> Iterator[tuple[str, Evidence]]:
        """A value's article names its relation, and then things that have it."""
        named = {
            RELATION_NAMED.get(american(word)) for word in statements.tokens(" ".join(opening))
        }
        for relation, value in VALUE_WORDS.get(key, ()):
            for sentence in opening if relation in named else ():
                words = statements.tokens(sentence)
                # "It is the color of fresh snow" is surer than any other sentence with "snow".
                sure = any(RELATION_NAMED.get(american(word)) == relation for word in words)
                for start in range(len(words)):
                    noun, _ = statements.noun_at(words, start, self._nouns) or ("", 0)
                    if self._nouns.get(noun) and noun != key and noun not in RELATION_NAMED:
                        cue = "exemplar" if sure else "example"
                        yield noun, Evidence(relation, value, cue, support=sentence)

    def _in_passing(self, sentences: list[str]) -> Iterator[tuple[str, Evidence]]:
        seen = set()
        for sentence in sentences:
            words = statements.tokens(sentence[:1].lower() + sentence[1:])
            if not VALUE_WORDS.keys().isdisjoint(words):
                found = statements.mentions(words, self._nouns)
                for mention in chain(found, statements.near_colors(words, self._nouns)):
                    # An article on red squirrels should not make all squirrels red.
                    if mention not in seen:
                        seen.add(mention)
                        yield mention[0], Evidence(*mention[1], support=sentence)


def _names(subject: str, key: str) -> bool:
    """Whether a sentence's subject is the article's."""
    subject = normalize(subject)
    return subject in ("it", "they", key) or key in base_forms(subject, "n")
