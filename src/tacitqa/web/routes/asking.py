"""Asking, and turning an uploaded file into text to ask about."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response, UploadFile
from pydantic import BaseModel, Field

from tacitqa import limits
from tacitqa.errors import InputError
from tacitqa.formats.documents import Document, parse_documents
from tacitqa.kg.triples import Triple
from tacitqa.qa.answer import Evidence, Kind
from tacitqa.web.failures import blaming
from tacitqa.web.messages import Json, JsonRoute, Message, Text
from tacitqa.web.service import Served, Service
from tacitqa.web.work import warnings_so_far

questions = APIRouter(tags=["Ask"], route_class=JsonRoute)
uploads = APIRouter(tags=["Ask"])
ROUTERS = [questions, uploads]


class Article(Message):
    """`source`, `id` and `metadata` are only labels, which come back in the evidence."""

    text: Text
    source: Text | None = None
    title: Text | None = None
    id: Text | None = None
    metadata: dict[str, Any] | None = None
    page_starts: list[int] = Field([], fail_fast=True)

    def to_document(self) -> Document:
        fields: dict[str, Any] = dict(self) | {"page_starts": tuple(self.page_starts)}
        return Document(**fields)


class Question(Message):
    question: Text = Field(examples=["What color does the top of Mount Fuji have?"])
    text: Text | None = Field(None, examples=["The top of Mount Fuji is covered with snow."])
    documents: list[Article] = Field([], max_length=limits.REQUEST_DOCUMENTS, fail_fast=True)
    top_k: int = Field(1, ge=1, le=50)
    use_graph: bool = Field(True, description="False gives what the reader alone would say.")


class Answer(BaseModel):
    """What `tacitqa ask --json` prints. Offsets count Unicode code points."""

    question: str
    answer: str | None
    kind: Kind
    score: float
    reason: str | None
    evidence: Evidence | None
    facts: list[Triple]
    alternatives: list["Answer"]
    skipped: list[str]


class Articles(BaseModel):
    documents: list[Article]
    warnings: list[str]


@questions.post("/ask", response_model=Answer)
async def ask(asked: Question, service: Served, request: Request) -> Response:
    """Answer from `text` and `documents`; with neither, from the server's articles or graph."""
    return await service.asking.run(request, lambda: _answer(asked, service))


def _answer(asked: Question, service: Service) -> Response:
    with blaming("documents" if asked.documents else "text", instead_of="articles"):
        articles = [each.to_document() for each in asked.documents]
        if asked.text is not None:
            articles.insert(0, Document(asked.text))
        library = service.answerer.index(*articles) if articles else service.library
        if not asked.use_graph:
            library = library.without_graph()
        return Json(library.ask(asked.question, top_k=asked.top_k).to_dict())


@uploads.post("/documents", response_model=Articles)
async def documents(file: UploadFile, service: Served, request: Request) -> Response:
    """The text of a PDF, Word, HTML, Markdown, text or JSON Lines file, to ask about."""

    def read() -> Response:
        name = file.filename or "the file"
        with blaming("file"):
            found = [asdict(each) for each in parse_documents(file.file.read(), name)]
        if len(found) > limits.REQUEST_DOCUMENTS:
            raise InputError(f"{name}: has more than {limits.REQUEST_DOCUMENTS:,} articles", "file")
        return Json({"documents": found, "warnings": warnings_so_far()})

    return await service.reading.run(request, read)
