"""Naming a relation from its value: "white" beside "snow" can only be a color."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from tacitqa.kg.evidence import BACK, DENIED, EDGE, RELATED, Evidence
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.triples import DEFINITION, SYNONYM
from tacitqa.text.forms import american, regular_plurals
from tacitqa.text.words import NEGATIONS

RELATION_NAMED = {name: r.name for r in RELATIONS.values() if r.exclusive for name in r.names}
# Words that leave a value as it is: "very cold", "usually white".
_QUALIFIERS = (
    "very quite extremely really usually often typically generally mostly normally always "
    "relatively pretty rather slightly naturally bright dark pale deep"
)
QUALIFIERS = frozenset(_QUALIFIERS.split())
_OTHER_NAMES = {"synonym": SYNONYM, "definition": DEFINITION}
# Adjectives that stand for a material, which is answered with a noun.
_AS_NOUNS = {"wooden": "wood", "metallic": "metal", "woolen": "wool", "gaseous": "gas"}


def _value_words() -> dict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for relation in RELATIONS.values():
        for value in (value for group in relation.values for value in group):
            forms = {value.replace("-", " ")}
            if relation.name == "sound":
                stem = value.removesuffix("e")
                forms |= {
                    *regular_plurals(value),
                    f"{stem}ing",
                    f"{stem}ed",
                    f"{value}{value[-1]}ing",
                }
            elif relation.name != "material":
                forms.add(f"{value}ness")
            for form in sorted(forms):
                found[form].append((relation.name, _AS_NOUNS.get(value, value)))
    return dict(found)


# A word -> each relation that it can be a value of, with that value.
VALUE_WORDS = _value_words()


def named(evidence: Evidence) -> Iterator[Evidence]:
    """What an edge says about the relations whose values are listed.

    The cue records what kind of edge held the value, and whether it was the whole of its end.
    """
    words = evidence.object.split(" ")
    if VALUE_WORDS.keys().isdisjoint(words) and evidence.object not in VALUE_WORDS:
        return
    names = {RELATION_NAMED.get(word) for word in words}
    bare = " ".join(w for w in words if w not in QUALIFIERS and w not in RELATION_NAMED)
    denied = evidence.cue == DENIED or not NEGATIONS.isdisjoint(words)
    kind = {RELATED: BACK if evidence.cue == BACK else "related", "property": "property"}.get(
        evidence.relation, EDGE if evidence.relation in ("category", "ability") else "other"
    )
    for word in [bare] if bare in VALUE_WORDS else words:
        for relation, value in VALUE_WORDS.get(word, ()):
            if relation == evidence.relation and word == evidence.object:
                continue
            if denied:
                cue = DENIED
            elif relation in names:
                cue = "named edge"
            elif relation == evidence.relation:
                cue = "within edge"
            else:
                cue = f"{kind} {'word' if word == bare else 'phrase'}"
            yield evidence._replace(relation=relation, object=value, cue=cue)


def relation_key(name: str) -> str:
    """The name under which a relation is stored: "Colour" is color, "made by" is made_by."""
    typed = unicodedata.normalize("NFKC", name).strip().rstrip(".:?")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_-]+", " ", typed).lower()
    key = "_".join(map(american, spaced.split()))
    return _OTHER_NAMES.get(key, key)
