"""Judging everyday statements."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from tacitqa.kg.triples import Triple
from tacitqa.web.messages import Json, JsonRoute, Message, Text
from tacitqa.web.service import Served, Service

router = APIRouter(prefix="/sense", tags=["Sense"], route_class=JsonRoute)
ROUTERS = [router]

Options = Annotated[list[Text], Field(max_length=100, fail_fast=True)]


class Statement(Message):
    statement: Text = Field(examples=["He put an elephant into the fridge."])


class StatementAndOptions(Statement):
    options: Options = Field([])


class Pair(Message):
    first: Text
    second: Text


class Inference(Message):
    premise: Text
    hypothesis: Text


class Situation(Message):
    context: Text
    question: Text
    options: Options


class _Result(BaseModel):
    facts: list[Triple]


class Verdict(_Result):
    statement: str
    makes_sense: bool
    probability: float = Field(description="The chance that the statement makes sense.")


class Explanation(Verdict):
    reasons: list[str]


class Comparison(_Result):
    statements: list[str]
    nonsense: int = Field(description="0 or 1: which statement is against common sense.")
    statement: str
    probabilities: list[float]


class Entailment(_Result):
    premise: str
    hypothesis: str
    label: Literal["entailment", "neutral", "contradiction"]
    probabilities: dict[str, float]


class _Choice(_Result):
    label: str
    index: int
    answer: str
    options: list[str]
    probabilities: list[float]


class ChosenReason(_Choice):
    statement: str


class ChosenAnswer(_Choice):
    context: str
    question: str


@router.post("/check", response_model=Verdict)
async def check(given: Statement, service: Served, request: Request) -> Response:
    """Whether one statement makes sense."""
    return await _judge(service.sense.check, given, service, request)


@router.post("/compare", response_model=Comparison)
async def compare(given: Pair, service: Served, request: Request) -> Response:
    """Which of two statements is against common sense."""
    return await _judge(service.sense.compare, given, service, request)


@router.post("/explain", response_model=Explanation | ChosenReason)
async def explain(given: StatementAndOptions, service: Served, request: Request) -> Response:
    """Why a statement is against common sense: one of `options`, or up to three written reasons."""
    return await _judge(service.sense.explain, given, service, request)


@router.post("/entail", response_model=Entailment)
async def entail(given: Inference, service: Served, request: Request) -> Response:
    """Whether a hypothesis follows from a premise."""
    return await _judge(service.sense.entail, given, service, request)


@router.post("/choose", response_model=ChosenAnswer)
async def choose(given: Situation, service: Served, request: Request) -> Response:
    """The best option for a question about a social situation."""
    return await _judge(service.sense.choose, given, service, request)


async def _judge(
    method: Callable[..., Any], given: Message, service: Service, request: Request
) -> Response:
    result = await service.judging.run(request, lambda: method(**dict(given)))
    return Json(result.to_dict())
