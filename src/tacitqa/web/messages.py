"""Reading and writing JSON the way the command line does, limits included."""

import json
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import AfterValidator, BaseModel, ConfigDict, model_validator

from tacitqa.errors import InputError
from tacitqa.formats.decoding import decode, well_formed
from tacitqa.formats.jsontext import parse_json

Text = Annotated[str, AfterValidator(well_formed)]
# Less than this is parsed sooner than it could be handed to a thread.
_SMALL_BYTES = 100_000
_MOST_FIELDS = 100


class Message(BaseModel):
    """A request's body. An unknown field is refused, so that a misspelled one is never ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, given: Any) -> Any:
        # Each unknown field is an error, and listing a million would stall every other request.
        if isinstance(given, dict) and len(given) > _MOST_FIELDS:
            raise ValueError(f"has more than {_MOST_FIELDS} fields")
        return given


class Json(JSONResponse):
    """ASCII, byte for byte what `--json` prints."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()


class _ParsedRequest(Request):
    parsed: Any

    async def json(self) -> Any:
        return self.parsed


class JsonRoute(APIRoute):
    """An endpoint whose body is JSON. A faulty one is named by line and column."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def parse_and_handle(raw: Request) -> Response:
            request = _ParsedRequest(raw.scope, raw.receive)
            if not request.headers.get("content-type", "").lower().startswith("application/json"):
                raise HTTPException(415, "send JSON, with 'Content-Type: application/json'")
            body = await request.body()
            is_small = len(body) < _SMALL_BYTES
            request.parsed = _parse(body) if is_small else await run_in_threadpool(_parse, body)
            return await handle(request)

        return parse_and_handle


def _parse(body: bytes) -> Any:
    try:
        return parse_json(decode(body, "body"), "body")
    except InputError as error:
        error.field = "body"
        raise
