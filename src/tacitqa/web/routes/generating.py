"""Generating level-2 questions from an upload. Nothing of it outlasts the request."""

import json
import re
import shutil
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, ConfigDict, Field, model_validator

from tacitqa.api.generating import generate_file
from tacitqa.datasets.writing import write_rows
from tacitqa.errors import InputError
from tacitqa.formats.decoding import lines, read_text, suffix_of
from tacitqa.formats.squad import card_path, read_examples
from tacitqa.progress import track
from tacitqa.web.messages import Json, JsonRoute, Message, Text
from tacitqa.web.service import Served, Service

uploads = APIRouter(tags=["Generate"])
conversions = APIRouter(tags=["Generate"], route_class=JsonRoute)
ROUTERS = [uploads, conversions]

Format = Literal["json", "jsonl", "csv", "parquet"]
_FILE = "application/octet-stream"
_Offset = Annotated[int, Field(ge=-1, lt=2**31)]


class Order(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: UploadFile = Field(description="SQuAD JSON, or flat rows in JSON Lines, CSV or Parquet.")
    kind: list[str] = Field([], description="synonym, definition or attribute; by default all.")
    seed: int = 0
    with_base: bool = False
    limit: int | None = Field(None, ge=1, lt=2**31, description="Read only this many questions.")
    format: Format | None = Field(None, description="Reply with a file of this format.")


class Answers(Message):
    text: list[Text] = Field(fail_fast=True)
    answer_start: list[_Offset] = Field(fail_fast=True)

    @model_validator(mode="after")
    def _in_pairs(self) -> Self:
        if len(self.text) != len(self.answer_start):
            raise ValueError("each text needs one answer_start")
        return self


class Fact(Message):
    subject: Text
    relation: Text
    object: Text
    sense: Text | None


class Row(Message):
    """A row as `tacitqa generate` writes it."""

    id: Text
    kind: Text
    title: Text
    context: Text
    question: Text
    answers: Answers
    base_question: Text
    base_id: Text
    base_answers: Answers
    facts: list[Fact] = Field(fail_fast=True)


class Generated(BaseModel):
    rows: list[Row]
    tally: dict[str, Any] = Field(description="Questions read, rows by kind, and skips by reason.")
    card: str = Field(description="The dataset card, in Markdown.")


class Conversion(Message):
    rows: list[Row] = Field(fail_fast=True)
    format: Format


@uploads.post("/generate", response_model=Generated, responses={200: {"content": {_FILE: {}}}})
async def generate(
    order: Annotated[Order, Form(media_type="multipart/form-data")],
    service: Served,
    request: Request,
) -> Response:
    """Make level-2 questions from a SQuAD file."""
    return await service.generating.run(request, lambda: _generate(order, service))


def _generate(order: Order, service: Service) -> Response:
    with _saved(order.file) as source:
        # Reading it through first finds a fault in its last row before any long work.
        deque(track(islice(read_examples(source), order.limit), "Checking the file"), maxlen=0)
        output = source.with_name(f"level2.{order.format or 'jsonl'}")
        tally = generate_file(
            source,
            output,
            kinds=order.kind,
            seed=order.seed,
            with_base=order.with_base,
            limit=order.limit,
            graph=service.graph,
            device=service.device,
            precision=service.precision,
        )
        if order.format:
            return _attachment(output)
        rows = [json.loads(line) for line in lines(output)] if tally.rows else []
        card = read_text(card_path(output)).replace(f"`{source.name}`", f"`{order.file.filename}`")
        return Json({"rows": rows, "tally": tally.to_dict(), "card": card})


@conversions.post("/convert", response_class=Response, responses={200: {"content": {_FILE: {}}}})
async def convert(conversion: Conversion, service: Served, request: Request) -> Response:
    """Write generated rows as a file of any format."""

    def write() -> Response:
        with TemporaryDirectory() as folder:
            output = Path(folder, f"level2.{conversion.format}")
            write_rows((row.model_dump() for row in conversion.rows), output)
            return _attachment(output)

    return await service.reading.run(request, write)


@contextmanager
def _saved(upload: UploadFile) -> Iterator[Path]:
    """The upload in a private folder, under a name of ours. Errors call it by its own name."""
    name = upload.filename or "the file"
    suffix = suffix_of(Path(name))
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload" + (suffix if re.fullmatch(r"\.[a-z]{1,8}", suffix) else ""))
        with path.open("wb") as copy:
            shutil.copyfileobj(upload.file, copy)
        try:
            yield path
        except InputError as error:
            field = "kind" if error.field == "kinds" else "file"
            raise InputError(str(error).replace(str(path), name), field) from error


def _attachment(path: Path) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{path.name}"'}
    return Response(path.read_bytes(), headers=disposition, media_type=_FILE)
