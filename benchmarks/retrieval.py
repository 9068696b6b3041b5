"""Retrieval beside Haystack's in-memory BM25: recall, speed, pooled answering, and scale.

    python benchmarks/retrieval.py DATA [--part recall|speed|pooled|scale]...

The first three run by default. `scale` writes 4 GB of scratch files and takes a few minutes.
"""

import argparse
import json
import os
import random
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"

import psutil
from tables import show

import tacitqa
from tacitqa.evaluation.metrics import f1
from tacitqa.formats.documents import Document, read_documents
from tacitqa.formats.squad import read_examples
from tacitqa.qa.retrieval import open_index

TOP = 5
PEER_READER = "deepset/roberta-base-squad2"
ARTICLES = "wikipedia/articles.jsonl.gz"


def untuned(examples, count):
    """A seeded sample of the odd rows. Retrieval was tuned on the even ones."""
    rows = examples[1::2]
    return random.Random(0).sample(rows, min(count, len(rows)))


def squad(data):
    return list(read_examples(data / "squad/dev-v1.1.json.gz"))


def level2(data):
    return list(read_examples(data / "level2/dev.jsonl"))


def paragraphs(examples):
    return [Document(text) for text in dict.fromkeys(example.context for example in examples)]


def haystack_retriever(documents, split):
    from haystack import Document as Theirs
    from haystack.components.preprocessors import DocumentSplitter
    from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from haystack.document_stores.types import DuplicatePolicy

    theirs = [Theirs(content=document.text) for document in documents]
    if split:  # into passages as long as ours
        theirs = DocumentSplitter(split_by="word", split_length=110).run(theirs)["documents"]
    store = InMemoryDocumentStore()
    store.write_documents(theirs, DuplicatePolicy.SKIP)
    return InMemoryBM25Retriever(store, top_k=TOP)


def recall(data, options):
    plain = squad(data)
    reworded = [row for row in level2(data) if row.kind in ("synonym", "definition")]
    index, peer = open_index(paragraphs(plain)), haystack_retriever(paragraphs(plain), False)

    def ours(graph, question):
        return [hit.document.text for hit in index.search(question, graph, TOP)]

    systems = {
        "Haystack": lambda question: [hit.content for hit in peer.run(question)["documents"]],
        "Without the graph": partial(ours, None),
        "With the graph": partial(ours, tacitqa.default_graph()),
    }
    rows = []
    for name, examples in (("SQuAD 1.1 dev", plain), ("Reworded", reworded)):
        asked = untuned(examples, 3 * options.sample)
        found = [fmean(e.context in find(e.question) for e in asked) for find in systems.values()]
        rows.append([f"{name} ({len(asked)})", *(100 * share for share in found)])
    show(["Right paragraph in the top five, %", *systems], rows)


def pooled(data, options):
    examples, answerer = level2(data), tacitqa.Answerer()
    library = answerer.index(*paragraphs(examples))
    asked = untuned([example for example in examples if example.answers], options.sample)
    given = 100 * fmean(f1(answerer.ask(e.question, e.context).text, e.answers) for e in asked)
    found = 100 * fmean(f1(library.ask(e.question).text, e.answers) for e in asked)
    show(
        ["Level 2, F1", "Given the passage", "Pooled", "Loss"],
        [[f"Answerable ({len(asked)})", given, found, given - found]],
    )


def timed(clock, function, *arguments):
    start = clock()
    result = function(*arguments)
    return clock() - start, result


def fresh_library(answerer, path, scratch):
    """Index into an empty data folder, so that no kept index is reused."""
    before = os.environ.get("TACITQA_HOME", "")
    os.environ["TACITQA_HOME"] = tempfile.mkdtemp(dir=scratch)
    try:
        return answerer.index(path)
    finally:
        os.environ["TACITQA_HOME"] = before


def speed(data, options):
    from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

    answerer, reader = tacitqa.Answerer(), TransformersExtractiveReader(PEER_READER, top_k=1)
    reader.warm_up()
    time_of = partial(timed, options.clock)
    with tempfile.TemporaryDirectory() as scratch:
        our_index, library = time_of(fresh_library, answerer, data / ARTICLES, scratch)
        their_index, peer = time_of(haystack_retriever, read_documents(data / ARTICLES), True)

        def theirs(question):
            return reader.run(question, peer.run(question)["documents"])

        times = [
            [1000 * time_of(ask, example.question)[0] for ask in (theirs, library.ask)]
            for example in untuned(squad(data), 11)
        ]
        del library  # so that its file can be deleted
    their_ask, our_ask = map(fmean, zip(*times[1:], strict=True))
    rows = [["Indexing, s", their_index, our_index], ["Warm question, ms", their_ask, our_ask]]
    show(["26,657 articles", "Haystack", "tacitqa", "Ratio"], [[*r, r[1] / r[2]] for r in rows])


def at_scale(path, questions, scratch, clock):
    """Runs in a process of its own, whose peak memory is therefore ours alone."""
    sizes = []

    def watch():  # the system's own high-water mark would include the parent process's
        while True:
            sizes.append(psutil.Process().memory_info().rss)
            time.sleep(0.05)

    threading.Thread(target=watch, daemon=True).start()
    seconds, library = timed(clock, fresh_library, tacitqa.Answerer(), path, scratch)
    times = [1000 * timed(clock, library.ask, question)[0] for question in questions]
    return seconds, fmean(times[5:]), max(sizes) / 2**20


def scale(data, options):
    questions = [example.question for example in untuned(squad(data), 65)]
    with tempfile.TemporaryDirectory() as scratch:
        tenfold = Path(scratch, "tenfold.jsonl")
        with tenfold.open("w", encoding="utf-8") as stream:
            for copy in range(10):
                for article in read_documents(data / ARTICLES):
                    # Numbered, since identical passages would be read only once.
                    text = article.text.replace(". ", f" ({copy}). ")
                    stream.write(json.dumps({"title": article.title, "text": text}) + "\n")
        figures = []
        for path in (data / ARTICLES, tenfold):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                figures.append(pool.submit(at_scale, path, questions, scratch, options.clock))
    names = ("Indexing, s", "Warm question, ms", "Peak memory, MB")
    rows = zip(names, *(each.result() for each in figures), strict=True)
    show(["", "26,657 articles", "Ten times", "Ratio"], [[*row, row[2] / row[1]] for row in rows])


def main():
    parts = {"recall": recall, "speed": speed, "pooled": pooled, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", action="append", choices=parts)
    parser.add_argument("--sample", type=int, default=250, help="questions to answer when pooled")
    parser.add_argument(
        "--cpu-time",
        dest="clock",
        action="store_const",
        const=time.process_time,
        default=time.perf_counter,
        help="measure processor time, for a busy machine",
    )
    options = parser.parse_args()
    for name in options.part or ["recall", "speed", "pooled"]:
        parts[name](options.data, options)


if __name__ == "__main__":
    main()
