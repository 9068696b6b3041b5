"""The words of a graph: their base forms, their senses, and the links between senses."""

from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from tacitqa.kg.evidence import CONCRETE_FIELDS, Source
from tacitqa.kg.store import Store
from tacitqa.kg.triples import Sense
from tacitqa.text.forms import american, base_forms, normalize, regular_plurals

CACHE_SIZE = 50_000
# Added to the rank of a name that is written unlike its key: with capitals, or the British way.
UNUSUAL_SPELLING_RANK = 100
_PARTS_OF_SPEECH = "nvar"
# Links that callers ask for under one name, and that are stored apart.
_LINK_PARTS = {"similar": ("near", "similar")}
# A name that only the starter facts give comes after WordNet's.
_NAMES = f"""
    SELECT sense, coalesce(min(rank) FILTER (WHERE source = {Source.wordnet:d}), 1000), max(count),
        min(rank) FILTER (WHERE source = {Source.starter:d})
    FROM names WHERE term = ? GROUP BY sense ORDER BY 2, 4, 1"""
_COMMON_NOUNS = f"""
    SELECT term, field, rank FROM names JOIN senses ON id = sense
    WHERE pos = 'n' AND rank < {UNUSUAL_SPELLING_RANK}"""


class Name(NamedTuple):
    """A term as the name of one sense. `everyday` is its place on a line of the starter facts."""

    sense: str
    pos: str
    rank: int
    uses: int
    everyday: int | None


class _Entry(NamedTuple):
    sense: Sense
    links: dict[str, tuple[str, ...]]
    everyday_names: tuple[str, ...]


class Dictionary:
    """Every answer is cached, as a question makes hundreds of these calls."""

    def __init__(self, path: Path) -> None:
        self.path = Path(path)
        self.store = Store(self.path)
        self.lemmas = lru_cache(CACHE_SIZE)(self._lemmas)
        self.senses = lru_cache(CACHE_SIZE)(self._senses)
        self.names = lru_cache(CACHE_SIZE)(self._names)
        self.gerund = lru_cache(CACHE_SIZE)(self._gerund)
        self._entry = lru_cache(CACHE_SIZE)(self._read_entry)

    def sense(self, id: str) -> Sense | None:
        entry = self._entry(id)
        return entry.sense if entry else None

    def linked(self, sense_id: str, link: str) -> tuple[str, ...]:
        """The ids of the senses that `link` leads to.

        Links are hypernym, hyponym, similar, near (the near-synonyms among the similar), antonym,
        derived, part and substance.
        """
        if not (entry := self._entry(sense_id)):
            return ()
        return sum((entry.links.get(part, ()) for part in _LINK_PARTS.get(link, (link,))), ())

    def everyday_names(self, sense_id: str) -> tuple[str, ...]:
        """What the starter facts call a sense, if they describe it."""
        entry = self._entry(sense_id)
        return entry.everyday_names if entry else ()

    def neighbors(self, sense: Sense, link: str) -> list[Sense]:
        """The senses that `link` leads to."""
        return [found for id in self.linked(sense.id, link) if (found := self.sense(id))]

    def irregular_forms(self, lemma: str, pos: str | None = None) -> tuple[str, ...]:
        """The forms that no suffix rule gives: "bought" for "buy"."""
        rows = self.store.rows("SELECT form, pos FROM irregular WHERE base = ? ORDER BY 1", lemma)
        return tuple({form: None for form, part in rows if form != lemma and pos in (None, part)})

    def plurals(self, key: str) -> list[str]:
        """The keys that could be plurals of this one."""
        start, space, last = key.rpartition(" ")
        forms = [*self.irregular_forms(last, "n"), *regular_plurals(last)]
        return [start + space + form for form in dict.fromkeys(forms)]

    def concrete_nouns(self) -> dict[str, bool]:
        """Every common noun's key, and whether it mostly names something to see or touch."""
        nouns: dict[str, bool] = {}
        for term, field, rank in self.store.rows(_COMMON_NOUNS):
            nouns[term] = nouns.get(term, False) or (rank < 2 and field in CONCRETE_FIELDS)
        return nouns

    def _lemmas(self, word: str, pos: str | None = None) -> tuple[str, ...]:
        """The known base forms of `word`, led by the word's own key if that is one."""
        key = normalize(word)
        found = [base for part in pos or _PARTS_OF_SPEECH for base in self._bases(key, part)]
        return tuple(sorted(dict.fromkeys(found), key=lambda base: base != key))

    def _senses(self, term: str, pos: str | None = None) -> tuple[Sense, ...]:
        """The senses of `term`, which may be inflected, commonest first."""
        key = normalize(term)
        named = [
            (name, base)
            for part in pos or _PARTS_OF_SPEECH
            for base in self._bases(key, part)
            for name in self.names(base)
            if name.pos == part
        ]
        named.sort(key=lambda pair: -pair[0].uses)
        found: dict[str, Sense] = {}
        for name, base in named:
            if name.sense not in found and (sense := self.sense(name.sense)):
                written = next((lemma for lemma in sense.lemmas if normalize(lemma) == base), base)
                found[name.sense] = replace(sense, lemma=written, count=name.uses)
        return tuple(found.values())

    def _names(self, key: str) -> tuple[Name, ...]:
        """The senses that have exactly this key as a name, commonest first."""
        rows = self.store.rows(_NAMES, key)
        return tuple(Name(sense, _pos_of(sense), *rest) for sense, *rest in rows)

    def _gerund(self, word: str) -> str:
        """The -ing form of a word that is mostly a verb; any other word as it is."""
        uses = [(name.pos == "v", name.uses + 1) for name in self.names(word)]
        as_verb = sum(count for is_verb, count in uses if is_verb)
        if 3 * as_verb <= sum(count for _, count in uses) or self._bases(word, "v") != [word]:
            return word
        listed = (form for form in self.irregular_forms(word, "v") if form.endswith("ing"))
        silent_e = len(word) > 2 and word.endswith("e") and word[-2] not in "eoy"
        return next(listed, f"{word[:-1] if silent_e else word}ing")

    def _bases(self, key: str, pos: str) -> list[str]:
        forms = [key, *self._uninflected(key, pos)]
        first, _, rest = key.partition(" ")
        if rest:
            *leading, last = key.split(" ")
            forms += [" ".join([*leading, base]) for base in self._uninflected(last, pos)]
            forms += [f"{base} {rest}" for base in self._uninflected(first, pos)]
        known = [f for f in dict.fromkeys(forms) if any(n.pos == pos for n in self.names(f))]
        # "gas" is a word of its own, not the plural of the symbol Ga.
        if pos == "n" and key in known:
            return [form for form in known if form == key or len(form) > 2]
        return known

    def _uninflected(self, word: str, pos: str) -> list[str]:
        return self._irregular.get((word, pos)) or list(map(american, base_forms(word, pos)))

    @cached_property
    def _irregular(self) -> dict[tuple[str, str], list[str]]:
        """The table is small, and would be asked about every word."""
        bases: dict[tuple[str, str], list[str]] = {}
        for form, pos, base in self.store.rows("SELECT form, pos, base FROM irregular"):
            bases.setdefault((form, pos), []).append(base)
        return bases

    def _read_entry(self, id: str) -> _Entry | None:
        rows = self.store.rows("SELECT * FROM senses WHERE id = ? ORDER BY source DESC", id)
        if not rows:
            return None
        _, pos, field, gloss, examples, lemmas, links, _ = rows[0]
        names = _split(lemmas)
        return _Entry(
            Sense(id, names[0], pos, gloss, _split(examples), names, field),
            {kind: tuple(ids) for kind, *ids in map(str.split, _split(links))},
            _split(rows[-1][5]) if rows[-1][-1] == Source.starter else (),
        )


def _pos_of(sense_id: str) -> str:
    return sense_id.rsplit(".", 2)[1].replace("s", "a")


def _split(packed: str) -> tuple[str, ...]:
    return tuple(packed.split("|")) if packed else ()
