"""The application: the endpoints and the page, behind the guard."""

import mimetypes
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tacitqa import __version__
from tacitqa.web.failures import Failure, response_to
from tacitqa.web.guard import Guard
from tacitqa.web.messages import Json
from tacitqa.web.routes import asking, generating, graph, sense, status
from tacitqa.web.service import Service

_PAGE = Path(__file__).with_name("static")


def create_app(service: Service, token: str | None = None) -> FastAPI:
    app = FastAPI(
        title="tacitqa",
        version=__version__,
        summary="Answer questions about what a text leaves unsaid, through a commonsense graph.",
        # Both of these load scripts from other sites. The page lists the endpoints itself.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        # The guard checks the token. This only describes it in OpenAPI.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [],
        default_response_class=Json,
        responses={
            "4XX": {"model": Failure, "description": "The request is at fault"},
            "5XX": {"model": Failure, "description": "The server is busy (503) or at fault"},
        },
        exception_handlers={HTTPException: _respond, RequestValidationError: _respond},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.add_middleware(Guard, token=token)
    for module in (asking, graph, generating, sense, status):
        for router in module.ROUTERS:
            app.include_router(router, prefix="/api")
    # Windows' registry may call a script plain text, and a browser then refuses to run it.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_PAGE))
    page = (_PAGE / "index.html").read_bytes()
    app.add_route("/", lambda _: Response(page, media_type="text/html"), include_in_schema=False)
    return app


async def _respond(_: Request, error: Exception) -> Response:
    return response_to(error)
