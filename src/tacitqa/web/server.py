"""Listening on a port until told to stop."""

import logging
import os
import re
import socket
from concurrent.futures import Future
from contextlib import suppress

import uvicorn

from tacitqa import progress
from tacitqa.errors import InputError
from tacitqa.web.app import create_app
from tacitqa.web.guard import is_loopback
from tacitqa.web.service import Service
from tacitqa.web.work import keep_from_log

_MOST_CONNECTIONS = 500
_SECONDS_TO_FINISH = 3


def listen(host: str, port: int, token: str | None) -> socket.socket:
    """Take the port, so that one in use is reported before any long work. 0 takes a free one."""
    if not token and not is_loopback(host):
        raise InputError(
            f"other machines could reach {host or 'every address'}, so a token is needed: "
            "set TACITQA_TOKEN or give --token",
            "token",
        )
    if token and not re.fullmatch(r"[!-~]+", token):
        raise InputError("the token must be ASCII letters, digits or signs, no spaces", "token")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; choose another --port or --host"
        ) from error
    # Without this, a reply on a reused connection waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(service: Service, listener: socket.socket, token: str | None) -> None:
    """Serve until Ctrl-C. The reader loads meanwhile; if it cannot, stop and raise its error."""
    server = uvicorn.Server(
        uvicorn.Config(
            create_app(service, token),
            # An address holds the terms that people look up.
            access_log=False,
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
    )

    def stop_if_failed(loading: Future[None]) -> None:
        server.should_exit |= loading.exception() is not None

    for handler in logging.getLogger("tacitqa").handlers:
        handler.addFilter(keep_from_log)
    with progress.listening(service.board), suppress(KeyboardInterrupt):
        loading = service.asking.submit(service.warm_up)
        loading.add_done_callback(stop_if_failed)
        server.run([listener])
        loading.result()
