"""Looking into the graph."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from tacitqa import limits
from tacitqa.errors import InputError
from tacitqa.kg.graph import NOT_ATTRIBUTES
from tacitqa.kg.naming import relation_key
from tacitqa.kg.triples import Sense, Triple
from tacitqa.web.messages import Json
from tacitqa.web.service import Served

router = APIRouter(tags=["Graph"])
ROUTERS = [router]

Term = Annotated[str, Query(max_length=limits.QUESTION_CHARACTERS)]


class Facts(BaseModel):
    facts: list[Triple]


class Entry(Facts):
    senses: list[Sense] = Field(description="The meanings that the facts are about.")


@router.get("/lookup", response_model=Entry)
async def lookup(
    term: Term,
    service: Served,
    request: Request,
    relation: Annotated[str | None, Query(max_length=limits.QUESTION_CHARACTERS)] = None,
    limit: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    """What the graph knows about a term, best first."""
    graph = service.graph
    _check_terms(term=term)

    def find() -> Response:
        known = graph.relations() + NOT_ATTRIBUTES
        facts = graph.lookup(term, relation or None)[:limit]
        if not facts and relation and relation_key(relation) not in known:
            raise InputError(f"no relation has that name; try {', '.join(known)}", "relation")
        senses = map(graph.sense, dict.fromkeys(fact.sense for fact in facts if fact.sense))
        return _facts(facts, senses=[asdict(sense) for sense in senses if sense])

    return await service.looking_up.run(request, find)


@router.get("/path", response_model=Facts)
async def path(start: Term, end: Term, service: Served, request: Request) -> Response:
    """The strongest short chain of facts between two terms."""
    graph = service.graph
    _check_terms(start=start, end=end)
    return _facts(await service.looking_up.run(request, lambda: graph.path_between(start, end)))


@router.get("/info")
async def info(service: Served, request: Request) -> dict[str, Any]:
    """The graph's counts, sources and licences."""
    described = await service.looking_up.run(request, service.graph.info)
    return {name: value for name, value in described.items() if name != "path"}


def _check_terms(**terms: str) -> None:
    for field, term in terms.items():
        if not term.strip():
            raise InputError("the term is empty", field)


def _facts(facts: list[Triple], **more: Any) -> Response:
    return Json({"facts": [fact.to_dict() for fact in facts], **more})
