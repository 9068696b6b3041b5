"""What every request passes first: who is asking, from which page, and how much they send."""

import asyncio
import secrets
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tacitqa import limits
from tacitqa.web.failures import Busy, response_to

HEALTH = "/api/health"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# The bodies of all the requests in progress, together.
_HELD_BYTES = 4 * limits.REQUEST_BYTES


def is_loopback(host: str) -> bool:
    """Judged by the name alone, as whoever owns any other name can point it at this machine."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """ASGI middleware. With no `token`, only requests addressed to loopback are served."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received, has_started = 0, False

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            if size := len(message.get("body", b"")):
                received += size
                self._held += size
                _check_size(received)
                if self._held > _HELD_BYTES:
                    raise Busy
            return message

        async def with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._admit(scope["path"], Headers(scope=scope))
            await self._app(scope, counted, with_headers)
        except (Exception, asyncio.CancelledError) as error:
            if has_started:
                raise
            await response_to(error)(scope, receive, with_headers)
        finally:
            self._held -= received

    def _admit(self, path: str, headers: Headers) -> None:
        host = headers.get("host", "")
        if not self._token and not is_loopback(_without_port(host)):
            raise HTTPException(403, "the Host header must be localhost or a loopback address")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "the Origin header names another site")
        if path.startswith("/api/"):
            # A browser sends no Origin when another site's page merely links or embeds.
            if headers.get("sec-fetch-site") not in (None, "same-origin", "none"):
                raise HTTPException(403, "the request comes from another site's page")
            if self._token and path != HEALTH:
                _check_token(headers.get("authorization", ""), self._token)
        _check_size(int(headers.get("content-length", 0)))


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return (name if port.isdecimal() else host).strip("[]")


def _check_token(authorization: str, token: str) -> None:
    scheme, _, given = authorization.partition(" ")
    if scheme.lower() != "bearer" or not secrets.compare_digest(given.encode(), token.encode()):
        raise HTTPException(
            401,
            "the token is missing or wrong; send 'Authorization: Bearer TOKEN'",
            {"WWW-Authenticate": "Bearer"},
        )


def _check_size(size: int) -> None:
    if size > limits.REQUEST_BYTES:
        limit = limits.REQUEST_BYTES >> 20
        raise HTTPException(413, f"the request is larger than the limit of {limit} MB")
