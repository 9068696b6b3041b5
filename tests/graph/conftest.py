"""Miniatures in the real formats, and a data folder of their own to build them in."""

import json
from itertools import count

import pytest

import tacitqa

# Part of speech -> (name, field number, lemmas, pointers, gloss), commonest sense first.
SYNSETS = {
    "noun": [
        ("fruit", 13, "fruit", "", "the sweet part of a plant that holds its seeds"),
        ("lemon", 13, "lemon", "@fruit", 'yellow oval fruit with sour flesh; "squeeze a lemon"'),
        ("snow", 19, "snow snowfall", "", "flakes of ice that fall from clouds"),
        ("bird", 5, "bird", "", "an animal with feathers"),
        ("crane-bird", 5, "crane", "@bird", "a wading bird of marshes"),
        ("crane-machine", 6, "crane", "", "a machine that lifts loads"),
        ("goose", 5, "goose", "@bird", "a water bird that is kept on farms"),
        ("can", 6, "can tin", "", "a sealed container for food"),
        ("sofa", 6, "sofa couch", "", "a padded seat for several people"),
        ("luck", 26, "lemons", "", "bad luck"),
        ("woman", 18, "woman", "", "an adult female person"),
    ],
    "verb": [("buy", 40, "buy purchase", "", "get by paying")],
    "adj": [("gray", 0, "gray grey", "", "between black and white")],
    "adv": [("slowly", 2, "slowly", "", "without speed")],
}
LINE_BYTES = 200


def write_wordnet(folder):
    for (part, synsets), pos in zip(SYNSETS.items(), "nvar", strict=True):
        offsets = {synset[0]: f"{LINE_BYTES * place:08}" for place, synset in enumerate(synsets)}
        data, index = [], {}
        for name, field, lemmas, pointer, gloss in synsets:
            words = " ".join(f"{lemma} 0" for lemma in lemmas.split())
            pointers = f"001 @ {offsets[pointer[1:]]} n 0000" if pointer else "000"
            line = f"{offsets[name]} {field:02} {pos} {len(lemmas.split()):02} {words} {pointers}"
            data.append(f"{line} | {gloss}".ljust(LINE_BYTES - 1) + "\n")
            for lemma in lemmas.split():
                index.setdefault(lemma, []).append(offsets[name])
        entries = (f"{w} {pos} {len(at)} 0 {len(at)} 0 {' '.join(at)}\n" for w, at in index.items())
        (folder / f"data.{part}").write_bytes("".join(data).encode())
        (folder / f"index.{part}").write_bytes("".join(sorted(entries)).encode())
        (folder / f"{part}.exc").write_bytes(b"geese goose\n" if part == "noun" else b"")


@pytest.fixture(scope="session")
def small_wordnet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wordnet")
    write_wordnet(folder)
    return folder


@pytest.fixture
def own_home(tmp_path, monkeypatch, small_wordnet):
    """An empty data folder, on a machine whose WordNet is the miniature."""
    monkeypatch.setenv("TACITQA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TACITQA_WORDNET", str(small_wordnet))
    monkeypatch.setenv("TACITQA_WORKERS", "1")
    return tmp_path / "home"


@pytest.fixture
def build(own_home, tmp_path):
    """Build, or update, one graph without the starter facts."""
    return lambda **sources: tacitqa.build(tmp_path / "test.db", starter=False, **sources)


@pytest.fixture
def write(tmp_path):
    numbers = count()

    def write(content, name="txt"):
        path = tmp_path / f"{next(numbers)}.{name}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def dump():
    """Lines of ConceptNet's dump from edges such as "IsA lemon fruit 2.0"."""

    def line(edge):
        kind, *nodes, weight = edge.split()
        start, end = (n if n.startswith(("/", "http")) else f"/c/en/{n}" for n in nodes)
        details = {"dataset": "/d/test", "sources": [], "weight": float(weight)}
        if kind == "HasProperty":
            details = {"surfaceText": "*[[{}]] is [[{}]]".format(*nodes)} | details
        return (
            f"/a/[/r/{kind}/,{start}/,{end}/]\t/r/{kind}\t{start}\t{end}\t{json.dumps(details)}\n"
        )

    return lambda *edges: "".join(map(line, edges))


@pytest.fixture
def answers():
    """The values that are confident enough to be answers, best first."""
    return lambda graph, term, relation: [
        fact.object for fact in graph.lookup(term, relation) if fact.confidence >= 0.5
    ]
