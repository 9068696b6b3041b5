"""Every failure as a status and `{"error": one line, "field": the part of the request or null}`."""

import asyncio
import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from tacitqa.errors import InputError, MissingExtraError, TacitError
from tacitqa.web.messages import Json

logger = logging.getLogger(__name__)


class Failure(BaseModel):
    error: str
    field: str | None


class Busy(HTTPException):
    def __init__(self) -> None:
        super().__init__(503, "the server is busy; try again in a moment", {"Retry-After": "1"})


@contextmanager
def blaming(field: str, instead_of: str | None = None) -> Iterator[None]:
    """Name the request's `field` where the library names none, or has its own word for it."""
    try:
        yield
    except InputError as error:
        if error.field in (None, instead_of):
            error.field = field
        raise


def response_to(error: BaseException) -> Response:
    match error:
        case HTTPException():
            response = _failure(error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case RequestValidationError():
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"][1:])) or "body"
            causes = {"missing": "is missing", "extra_forbidden": "is not a field of this request"}
            cause = causes.get(first["type"]) or re.sub("^(Input|Value error,) ", "", first["msg"])
            return _failure(422, f"{field}: {cause}", field)
        case InputError():
            return _failure(422, str(error), error.field)
        case MissingExtraError():
            return _failure(501, str(error))
        case ClientDisconnect():
            return _failure(400, "the client left")
        case asyncio.CancelledError():
            return _failure(503, "the server is stopping")
        case TacitError():
            logger.warning("error: %s", error)
            return _failure(500, str(error))
    # The message of an unexpected error may quote the request, so only its place is logged.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"unexpected {type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    logger.warning("error: %s", cause)
    return _failure(500, cause)


def _failure(status: int, message: str, field: str | None = None) -> Response:
    return Json({"error": message, "field": field}, status)
