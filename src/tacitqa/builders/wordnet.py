"""WordNet, through NLTK: senses with their names and links, and what their glosses state."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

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


Address = tuple[str, int]


class _Synset(NamedTuple):
    """What is kept of NLTK's synset, at a fraction of its size."""

    sense: SenseRow
    pointers: list[tuple[str, Address]]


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
            synsets, names = _read(reader, files["cntlist.rev"].decode())
            senses = list(_senses(synsets))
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


def _read(reader: Any, tagged: str) -> tuple[dict[Address, _Synset], list[NameRow]]:
    """NLTK's tables are read directly, as its methods for them take several times as long."""
    counts = {key: int(count) for key, _, count in map(str.split, tagged.splitlines())}
    synsets, names = {}, []
    for synset in reader.all_synsets():
        pos, offset = address = _address(synset.pos(), synset.offset())
        lemmas = [name.replace("_", " ") for name in synset.lemma_names()]
        for lemma, written in zip(synset.lemmas(), lemmas, strict=True):
            key, count = normalize(written), counts.get(lemma.key(), 0)
            rank = reader._lemma_pos_offset_map[lemma.name().lower()][pos].index(offset)
            # WordNet lists Stephen Crane before the bird, and "cheque" is a key of "check".
            if not count and key != written.replace("-", " "):
                rank += UNUSUAL_SPELLING_RANK
            names.append(NameRow(key, synset.name(), rank, count))
        described = synset.lexname(), synset.definition(), "|".join(synset.examples())
        sense = SenseRow(synset.name(), pos, *described, "|".join(lemmas))
        synsets[address] = _Synset(sense, _pointers(synset))
        # Let go of each synset, which with its lemmas is a cycle, or they take 400 MB.
        reader._synset_offset_cache.clear()
        synset.lemmas().clear()
    return synsets, names


def _address(pos: str, offset: int) -> Address:
    return "a" if pos == "s" else pos, offset


def _pointers(synset: Any) -> list[tuple[str, Address]]:
    tables = [(symbol, sorted(targets)) for symbol, targets in synset._pointers.items()]
    tables += [(symbol, targets) for (_, symbol), targets in synset._lemma_pointers.items()]
    return [
        (_LINKS[symbol], _address(*target[:2]))
        for symbol, targets in tables
        if symbol in _LINKS
        for target in targets
    ]


def _senses(synsets: dict[Address, _Synset]) -> Iterator[SenseRow]:
    near = defaultdict(list)
    for parent, pointers in synsets.values():
        sisters = [synsets[address].sense for link, address in pointers if link == "hyponym"]
        if 1 < len(sisters) <= _MOST_SISTERS and parent.field not in _NO_NEAR_SYNONYMS:
            for one, other in _near_synonyms(sisters):
                near[one].append(other)
    for sense, pointers in synsets.values():
        links: dict[str, dict[str, None]] = defaultdict(dict)
        for link, address in pointers:
            links[link][synsets[address].sense.id] = None
        for other in near.get(sense.id, ()):
            if other not in links.get("antonym", ()):
                links["near"][other] = None
        yield sense._replace(links="|".join(" ".join([link, *ids]) for link, ids in links.items()))


def _near_synonyms(sisters: list[SenseRow]) -> Iterator[tuple[str, str]]:
    """Pairs whose glosses say nearly the same, as laptop's and notebook's do."""
    glosses = {
        sister.id: set(re.findall(r"\w+", sister.gloss)) - FUNCTION_WORDS
        for sister in sisters
        # A name of several words says what sets the thing apart: mild steel, hard steel.
        if re.match(r"[a-z]+(?:\||$)", sister.lemmas)
    }
    for (one, words), (other, other_words) in permutations(glosses.items(), 2):
        shared = len(words & other_words)
        fewer, more = sorted((len(words), len(other_words)))
        # Glosses of one length that differ in a word are a contrast: "male horse", "female horse".
        contrast = fewer == more == shared + 1
        if shared >= 3 and shared >= 0.75 * fewer and shared >= 0.4 * more and not contrast:
            yield one, other


def _irregular_forms(files: dict[str, bytes]) -> Iterator[tuple[str, str, str]]:
    for pos, part in wordnet_files.PARTS.items():
        for form, *bases in map(str.split, files[f"{part}.exc"].decode().splitlines()):
            yield from ((normalize(form), pos, normalize(base)) for base in bases)
