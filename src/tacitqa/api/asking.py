"""Asking questions of texts, files and folders."""

from dataclasses import replace
from pathlib import Path

from tacitqa import limits
from tacitqa.api.graphs import open_graph
from tacitqa.errors import InputError, LimitError
from tacitqa.formats.decoding import well_formed
from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import Triple
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.qa.answer import Answer
from tacitqa.qa.choosing import answers_in, choose, gather, read_alone
from tacitqa.qa.passages import Passage
from tacitqa.qa.reader import Reader
from tacitqa.qa.resolving.bearing import bearing_facts
from tacitqa.qa.resolving.resolver import Resolver
from tacitqa.qa.retrieval import Article, Index, open_index
from tacitqa.qa.span_reader import SpanReader

MIN_SCORE = 0.5
_PASSAGES_READ = 5


class Answerer:
    """Answers questions with a span reader and the graph behind it. Threads may share one.

    `model` is a Hugging Face checkpoint or folder, and `reader` any object with a `read` method
    in its place. `graph` is a graph, a graph file, True for the default or False for none.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        reader: Reader | None = None,
        graph: Graph | Path | bool = True,
        device: str = "auto",
        precision: str = "auto",
        min_score: float | None = None,
    ) -> None:
        if model is not None and reader is not None:
            raise InputError("give a model or a reader, not both", "reader")
        if min_score is not None and not 0 <= min_score <= 1:
            raise InputError(f"the least score is from 0 to 1, not {min_score}", "min_score")
        self.reader = reader or SpanReader(model, device, precision)
        self.model_name: str = getattr(self.reader, "name", type(self.reader).__name__)
        self.graph = open_graph(graph)
        self.min_score = MIN_SCORE if min_score is None else min_score
        self._resolver = Resolver(self.graph, self.reader, _encoder()) if self.graph else None

    def ask(self, question: str, *articles: Article, top_k: int = 1) -> Answer:
        """Answer from `articles`: texts, files, folders or documents. With none, from the graph."""
        _checked(question)
        return self.index(*articles).ask(question, top_k=top_k)

    def index(self, *articles: Article) -> "Library":
        """Read `articles` once, to ask many questions of them."""
        return Library(self, open_index(articles) if articles else None)

    def facts(self, question: str, *articles: Article) -> list[Triple]:
        """The facts that bear on the question and the articles, best first. No reader runs."""
        return self.index(*articles).facts(question)

    def without_graph(self) -> "Answerer":
        """The same reader on its own."""
        return Answerer(reader=self.reader, graph=False, min_score=self.min_score)


class Library:
    """Articles that are ready for questions, from any number of threads."""

    def __init__(self, answerer: Answerer, index: Index | None) -> None:
        self.answerer = answerer
        self.skipped = index.skipped if index else ()
        self._index = index

    def ask(self, question: str, *, top_k: int = 1) -> Answer:
        """The best answer, with up to `top_k` - 1 alternatives."""
        question = _checked(question)
        if top_k < 1:
            raise InputError(f"the number of answers is 1 or more, not {top_k}", "top_k")
        resolver = self.answerer._resolver

        def answers(passage: Passage) -> list[Answer]:
            if resolver is None:
                return read_alone(self.answerer.reader, question, passage, top_k)
            return answers_in(question, passage, resolver.outcomes(question, passage, top_k))

        if self._index:
            found = gather(self._passages(question), answers, exhaustive=top_k > 1)
        else:
            found = answers_in(
                question, None, self._needed_resolver().outcomes_without_text(question)
            )
        return replace(
            choose(question, found, self.answerer.min_score, top_k), skipped=self.skipped
        )

    def facts(self, question: str) -> list[Triple]:
        question, resolver = _checked(question), self._needed_resolver()
        if self._index is None:
            return [
                fact for each in resolver.outcomes_without_text(question) for fact in each.facts
            ]
        found = (bearing_facts(resolver, question, passage) for passage in self._passages(question))
        return list(dict.fromkeys(fact for facts in found for fact in facts))

    def without_graph(self) -> "Library":
        """The same articles, for the reader on its own."""
        return Library(self.answerer.without_graph(), self._index)

    def _passages(self, question: str) -> list[Passage]:
        return (
            self._index.search(question, self.answerer.graph, _PASSAGES_READ) if self._index else []
        )

    def _needed_resolver(self) -> Resolver:
        if self.answerer._resolver is None:
            raise InputError("without the graph, only an article can answer: give one", "articles")
        return self.answerer._resolver


def _encoder() -> SentenceEncoder:
    """Few questions need it, but it is fetched now so that none of them needs the network later."""
    encoder = SentenceEncoder(device="cpu")
    encoder.prepare()
    return encoder


def _checked(question: str) -> str:
    if not isinstance(question, str):
        raise InputError(f"a question is a str, not {type(question).__name__}", "question")
    if len(question) > limits.QUESTION_CHARACTERS:
        size, limit = len(question), limits.QUESTION_CHARACTERS
        raise LimitError(
            f"the question has {size:,} characters; the limit is {limit:,}", "question"
        )
    if not any(character.isalnum() for character in question):
        raise InputError(
            "the question is empty" if not question.strip() else "the question has no words",
            "question",
        )
    return well_formed(question)
