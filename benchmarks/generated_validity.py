"""How valid and varied generated questions are, beside a plain WordNet swap.

    python benchmarks/generated_validity.py draw GENERATED FOLDER [--seed N]
    python benchmarks/generated_validity.py score FOLDER

`draw` prints the counts and shares, and writes FOLDER/sheet.txt: 100 questions of each kind and 100
plain swaps, shuffled, with no sign of where each came from. The labeller sees only the sheet, and
writes the numbers of the invalid questions to FOLDER/invalid.txt. `score` joins them with the key.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import tacitqa
from tacitqa.datasets.question import vocabulary
from tacitqa.datasets.rows import KINDS
from tacitqa.formats.squad import Example, read_examples
from tacitqa.text.inflection import lemmas_of
from tacitqa.text.sentences import sentence_around
from tacitqa.text.words import content_words

SIZE = 100
PLAIN = "plain swap"
INSTRUCTIONS = """\
Each item has an original question (Q), a new one (NEW) and the new one's answer (A). Items whose
answer differs from the original's also show that answer (WAS) and its sentence (TEXT).
A new question is valid if it is grammatical and natural, and its answer is right. With the same
answer, it must also mean the same. A fault copied from the original question does not count.
List the numbers of the invalid items.
"""


def plain_swap(question: str, graph, random: Random) -> str | None:
    """What augmenters do: any word, any synonym of any of its senses, uninflected."""
    choices = []
    for word in content_words(question):
        senses = graph.senses(word.text)
        if others := sorted({x for s in senses for x in s.lemmas} - {s.lemma for s in senses}):
            choices.append(question[: word.start] + random.choice(others) + question[word.end :])
    return random.choice(choices) if choices else None


def item(row: Example, question: str, changes_answer: bool) -> str:
    lines = [f"Q: {row.extra['base_question']}", f"NEW: {question}"]
    if not changes_answer:
        return "\n".join([*lines, f"A: {(row.extra['base_answers'] or ['(none)'])[0]}"])
    was = row.extra["base_answers"][0]
    start = row.context.find(was)
    sentence = row.context[slice(*sentence_around(row.context, start, start + len(was)))]
    return "\n".join([*lines, f"A: {' / '.join(row.answers)}", f"WAS: {was}", f"TEXT: {sentence}"])


def report_variety(rows: dict[str, list[Example]]) -> None:
    print(
        "| Kind | Rows | Swaps | Commonest swap | Commonest relation | Passage has the old word |"
    )
    print("|---|---|---|---|---|---|")
    for kind in KINDS:
        facts = [row.extra["facts"][0] for row in rows[kind]]
        swaps = Counter((f["subject"], kind == "definition" or f["object"]) for f in facts)
        relations = Counter(fact["relation"] for fact in facts)
        shared = sum(
            not lemmas_of(fact["subject"]).isdisjoint(vocabulary(row.context))
            for row, fact in zip(rows[kind], facts, strict=True)
        )
        shares = [count / len(facts) for count in (max(swaps.values()), max(relations.values()))]
        last = (
            (f"{shares[1]:.1%}", "") if kind == "attribute" else ("", f"{shared / len(facts):.0%}")
        )
        print(f"| {kind} | {len(facts):,} | {len(swaps)} | {shares[0]:.2%} | {' | '.join(last)} |")


def draw(generated: Path, folder: Path, seed: int) -> None:
    rows, random, graph = defaultdict(list), Random(seed), tacitqa.default_graph()
    for row in read_examples(generated):
        rows[row.kind].append(row)
    report_variety(rows)
    items = [
        (kind, item(row, row.question, kind == "attribute"))
        for kind in KINDS
        for row in random.sample(rows[kind], SIZE)
    ]
    for row in random.sample(rows["synonym"], SIZE):
        items.append(
            (PLAIN, item(row, plain_swap(row.extra["base_question"], graph, random), False))
        )
    random.shuffle(items)
    folder.mkdir(parents=True, exist_ok=True)
    sheet = "".join(f"\n{number}\n{text}\n" for number, (_, text) in enumerate(items, 1))
    (folder / "sheet.txt").write_text(INSTRUCTIONS + sheet, encoding="utf-8")
    (folder / "key.json").write_text(json.dumps([origin for origin, _ in items]))


def score(folder: Path) -> None:
    key = json.loads((folder / "key.json").read_text())
    numbers = set((folder / "invalid.txt").read_text().replace(",", " ").split())
    invalid = Counter(key[int(number) - 1] for number in numbers)
    print("| Origin | Valid | Invalid rate beside the plain swap's |\n|---|---|---|")
    for origin in (*KINDS, PLAIN):
        valid = key.count(origin) - invalid[origin]
        ratio = invalid[origin] / invalid[PLAIN]
        print(f"| {origin} | {valid} of {key.count(origin)} | {ratio:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    drawing = actions.add_parser("draw")
    drawing.add_argument("generated", type=Path)
    drawing.add_argument("folder", type=Path)
    drawing.add_argument("--seed", type=int, default=0)
    actions.add_parser("score").add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.action == "draw":
        draw(arguments.generated, arguments.folder, arguments.seed)
    else:
        score(arguments.folder)


if __name__ == "__main__":
    main()
