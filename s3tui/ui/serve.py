"""The app in a browser, on textual-serve. Each tab gets a process of its own."""

import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from s3tui.engine.errors import BadInput
from s3tui.storage.files import cause
from s3tui.ui.web.access import Access

# The page may load nothing from elsewhere, and no other site may frame it.
_POLICY = "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'"


class BrowserServer(Server):
    def __init__(self, host: str, port: int, packs: Sequence[Path] = ()) -> None:
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        self.access = Access(host, address, port)
        # With -P, no file in the current folder can stand in for a module.
        words = [sys.executable, "-P", "-m", "s3tui.ui.web", *(str(p.resolve()) for p in packs)]
        super().__init__(
            subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words),
            host,
            port,
            title="Silk, Steam, and Steel",
            public_url=self.access.origin,
            templates_path=Path(__file__).with_name("web"),
        )

    def run(self, announce: Callable[[], None]) -> None:
        """Serves until interrupted."""
        # An open tab never hangs up by itself, and its game is already saved.
        web.run_app(
            self._make_app(), sock=self._socket, shutdown_timeout=0.2, print=lambda _: announce()
        )

    async def on_startup(self, app: web.Application) -> None:
        """Leaves out the library's banner."""

    async def _make_app(self) -> web.Application:
        """Builds the web app, with an access check and a content security policy added."""
        app = await super()._make_app()

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> Any:
            self.access.check(request)
            response = await handler(request)
            if not response.prepared:
                response.headers["Content-Security-Policy"] = _POLICY
                self.access.remember(response)
            return response

        app.middlewares.append(guard)
        return app

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        """Refuses a plain request, for which the library would log a traceback."""
        if not web.WebSocketResponse().can_prepare(request).ok:
            raise web.HTTPBadRequest(text="This address takes only WebSocket connections.")
        return await super().handle_websocket(request)


def _listen(host: str, port: int) -> socket.socket:
    """Returns a socket that listens on the host and port, or raises BadInput with the cause."""
    if not host.strip():
        raise BadInput("`--host` is empty; give an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = cause(error) if isinstance(error, OSError) else str(error)
        raise BadInput(
            f"cannot listen on {host} port {port}: {reason.partition(' (while')[0]}; "
            "try another `--port` or `--host`"
        ) from error
