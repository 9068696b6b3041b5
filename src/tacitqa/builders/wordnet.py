"""WordNet, through NLTK: senses with their names and links, and what their glosses state."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any

from tacitqa import progress
from tacitqa.builders import wordnet_files
from tacitqa.builders.glosses import gloss_evidence
from tacitqa.builders.inputs import without_garbage_collection
from tacitqa.errors import InputError
from tacitqa.kg.dictionary import UNUSUAL_SPELLING_RANK
from tacitqa.kg.evidence import NameRow, SenseRow, Source
from tacitqa.kg.graph import Graph
from tacitqa.kg.writer import Writer
from tacitqa.text.forms import normalize
from tacitqa.text.words import FUNCTION_WORDS

# WordNet's lexicographer files, in the order of their numbers. Debian's copy lacks this list.
_FIELDS = (
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute "
    "noun.body noun.cognition noun.communication noun.event noun.feeling noun.food noun.group "
    "noun.location noun.motive noun.object noun.person noun.phenomenon noun.plant "
    "noun.possession noun.process noun.quantity noun.relation noun.shape noun.state "
    "noun.substance noun.time verb.body verb.change verb.cognition verb.communication "
    "verb.competition verb.consumption verb.contact verb.creation verb.emotion verb.motion "
    "verb.perception verb.possession verb.social verb.stative verb.weather adj.ppl"
)
# WordNet's pointer symbols.
_LINKS = {
    "@": "hypernym",
    "@i": "hypernym",
    "~": "hyponym",
    "~i": "hyponym",
    "&": "similar",
    "^": "similar",
    "$": "similar",
    "!": "antonym",
    "+": "derived",
    "\\": "derived",
    "=": "derived",
    "<": "derived",
    "%p": "part",
    "%s": "substance",
    "-u": "usage",
}
# Sisters in these fields are different species, places or people, however alike their glosses.
_NO_NEAR_SYNONYMS = {"noun.animal", "noun.plant", "noun.location", "noun.quantity", "noun.body"}
_MOST_SISTERS = 12


def add(writer: Writer, path: Path) -> None:
    files = wordnet_files.read_files(path)
    with (
        progress.step("Reading WordNet, once"),
        without_garbage_collection(),
        writer.replacing(Source.wordnet, wordnet_files.version(files), [path]),
    ):
        from nltk.corpus.reader.wordnet import WordNetError

        try:
            reader = _open_reader(files, path.resolve().parent)
            synsets = {_address(s.pos(), s.offset()): s for s in reader.all_synsets()}
            senses = list(_senses(synsets))
            names = list(_names(reader, synsets, files["cntlist.rev"].decode()))
        except (WordNetError, LookupError, ValueError, RuntimeError, StopIteration) as error:
            raise InputError(f"the WordNet at {path} is damaged", "wordnet") from error
        writer.add_words(Source.wordnet, "senses", senses)
        writer.add_words(Source.wordnet, "names", names)
        writer.add_words(Source.wordnet, "irregular", list(_irregular_forms(files)))
        with Graph(writer.so_far()) as draft:
            nouns = draft.concrete_nouns()
        writer.add_evidence(Source.wordnet, gloss_evidence(senses, nouns))


def _open_reader(files: dict[str, bytes], folder: Path) -> Any:
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    lexnames = "".join(f"{number} {name} 0\n" for number, name in enumerate(_FIELDS.split()))

    class Reader(WordNetCorpusReader):
        """Reads from memory, which is quicker and works for any folder or archive."""

        def open(self, file: str) -> io.StringIO:
            # One character a byte, since synsets are found by byte offset.
            return io.StringIO(lexnames if file == "lexnames" else files[file].decode("latin-1"))

        def map_wn(self, version: str = "") -> None:
            return None

    nltk.data.path.append(str(folder))  # NLTK accepts only a root that is on its path
    try:
        with warnings.catch_warnings(action="ignore"):  # about other languages
            return Reader(str(folder), None)
    finally:
        nltk.data.path.pop()


def _address(pos: str, offset: int) -> tuple[str, int]:
    return "a" if pos == "s" else pos, offset


def _senses(synsets: dict[tuple[str, int], Any]) -> Iterator[SenseRow]:
    links = {synset.name(): _links(synset, synsets) for synset in synsets.values()}
    by_name = {synset.name(): synset for synset in synsets.values()}
    for name, linked in links.items():
        sisters = linked.get("hyponym", [])
        if 1 < len(sisters) <= _MOST_SISTERS and by_name[name].lexname() not in _NO_NEAR_SYNONYMS:
            for one, other in _near_synonyms([by_name[sister] for sister in sisters]):
                if other not in links[one].get("antonym", ()):
                    links[one].setdefault("near", []).append(other)
    for (pos, _), synset in synsets.items():
        yield SenseRow.of(
            synset.name(),
            pos,
            [name.replace("_", " ") for name in synset.lemma_names()],
            synset.lexname(),
            synset.definition(),
            synset.examples(),
            {kind: list(dict.fromkeys(ids)) for kind, ids in links[synset.name()].items()},
        )


def _links(synset: Any, synsets: dict[tuple[str, int], Any]) -> dict[str, list[str]]:
    # The pointer tables are read directly: NLTK's methods for them take several times as long.
    pointers = [(symbol, sorted(targets)) for symbol, targets in synset._pointers.items()]
    pointers += [(symbol, targets) for (_, symbol), targets in synset._lemma_pointers.items()]
    links: dict[str, list[str]] = {}
    for symbol, targets in pointers:
        if kind := _LINKS.get(symbol):
            names = [synsets[_address(*target[:2])].name() for target in targets]
            links.setdefault(kind, []).extend(names)
    return links


def _near_synonyms(sisters: list[Any]) -> Iterator[tuple[str, str]]:
    """Pairs whose glosses say nearly the same, as laptop's and notebook's do."""
    glosses = {
        sister.name(): set(re.findall(r"\w+", sister.definition())) - FUNCTION_WORDS
        for sister in sisters
        if sister.lemma_names()[0].islower()
    }
    for (one, words), (other, other_words) in permutations(glosses.items(), 2):
        shared = len(words & other_words)
        fewer, more = sorted((len(words), len(other_words)))
        # Glosses of one length that differ in a word are a contrast: "male horse", "female horse".
        contrast = fewer == more == shared + 1
        if shared >= 3 and shared >= 0.75 * fewer and shared >= 0.4 * more and not contrast:
            yield one, other


def _names(reader: Any, synsets: dict[tuple[str, int], Any], tagged: str) -> Iterator[NameRow]:
    counts = {key: int(count) for key, _, count in map(str.split, tagged.splitlines())}
    for (pos, offset), synset in synsets.items():
        for lemma in synset.lemmas():
            name = lemma.name()
            key, count = normalize(name), counts.get(lemma.key(), 0)
            rank = reader._lemma_pos_offset_map[name.lower()][pos].index(offset)
            # WordNet lists Stephen Crane before the bird, and "cheque" is a key of "check".
            if not count and key != name.replace("_", " ").replace("-", " "):
                rank += UNUSUAL_SPELLING_RANK
            yield NameRow(key, synset.name(), rank, count)


def _irregular_forms(files: dict[str, bytes]) -> Iterator[tuple[str, str, str]]:
    for pos, part in wordnet_files.PARTS.items():
        for form, *bases in map(str.split, files[f"{part}.exc"].decode().splitlines()):
            yield from ((normalize(form), pos, normalize(base)) for base in bases)
