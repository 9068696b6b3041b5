"""Whether the server is up, and what it is doing. Neither ever waits for other work."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tacitqa import __version__, limits
from tacitqa.web.service import Served
from tacitqa.web.work import Step

router = APIRouter(tags=["Server"])
ROUTERS = [router]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    ready: bool = Field(description="Whether the reader has loaded. Questions wait until it has.")


class Status(BaseModel):
    version: str
    model: str
    graph: str | None = Field(description="The graph's fingerprint.")
    articles: list[str] = Field(description="The files and folders named at start-up.")
    request_bytes: int
    steps: list[Step] = Field(description="Long work in progress, such as preparing a model.")


@router.get("/health")
async def health(service: Served) -> Health:
    """Whether the server is up. It needs no token."""
    return Health(ready=service.is_ready)


@router.get("/status")
async def status(service: Served) -> Status:
    """What the server holds, and the long work that is in progress."""
    graph = service.answerer.graph
    return Status(
        version=__version__,
        model=service.answerer.model_name,
        graph=graph.fingerprint if graph else None,
        articles=[path.name or str(path) for path in service.paths],
        request_bytes=limits.REQUEST_BYTES,
        steps=service.board.steps.copy(),
    )
