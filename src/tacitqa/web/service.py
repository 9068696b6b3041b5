"""What a server holds. All of it is chosen at start-up, and no request can change it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from tacitqa.api.asking import Answerer
from tacitqa.api.sense import Sense
from tacitqa.kg.graph import Graph
from tacitqa.parallel import core_count
from tacitqa.progress import Listener
from tacitqa.web.work import Board, Lane


class Service:
    """`paths` are indexed now, for the questions that bring no text. Models load when needed."""

    def __init__(
        self,
        paths: Sequence[Path] = (),
        *,
        graph: Graph | Path | bool = True,
        model: str | None = None,
        sense_model: str | None = None,
        device: str = "auto",
        precision: str = "auto",
        echo: Listener | None = None,
    ) -> None:
        self.paths = paths
        self.device, self.precision = device, precision
        self.answerer = Answerer(model, graph=graph, device=device, precision=precision)
        self.sense = Sense(
            graph=self.answerer.graph or False,
            model=sense_model,
            device=device,
            precision=precision,
        )
        self.library = self.answerer.index(*paths)
        self.is_ready = False
        self.board = Board(echo)
        self.asking = Lane(core_count(), waiting=64)
        self.reading = Lane(1, waiting=32)
        self.looking_up = Lane(2, waiting=64)
        # These two spread one job over every core by themselves.
        self.judging = Lane(1, waiting=32)
        self.generating = Lane(1, waiting=2)

    @property
    def graph(self) -> Graph:
        if self.answerer.graph is None:
            raise HTTPException(409, "this needs a graph, and the server runs with --no-graph")
        return self.answerer.graph

    def warm_up(self) -> None:
        """Load the reader, so that the first question doesn't wait and a bad model shows early."""
        self.answerer.ask("What color is the bird?", "A crane stood in the marsh.")
        self.is_ready = True


async def _service_of(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service_of)]
