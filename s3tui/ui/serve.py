"""The app in a browser, on textual-serve. Each tab gets a process of its own."""

import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from s3tui.engine.errors import BadInput
from s3tui.storage.files import cause

# The page may load nothing from elsewhere, and no other site may frame it.
_POLICY = "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'"


class BrowserServer(Server):
    def __init__(self, host: str, port: int, packs: Sequence[Path] = ()) -> None:
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        self.private = _is_loopback(address)
        # With -P, no file in the current folder can stand in for a module.
        words = [sys.executable, "-P", "-m", "s3tui.ui.web", *(str(p.resolve()) for p in packs)]
        super().__init__(
            subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words),
            host,
            port,
            title="Silk, Steam, and Steel",
            public_url=f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}",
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
        app = await super()._make_app()

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> Any:
            if not self._admits(request):
                raise web.HTTPForbidden(text=f"Open {self.public_url} to play.")
            response = await handler(request)
            if not response.prepared:
                response.headers["Content-Security-Policy"] = _POLICY
            return response

        app.middlewares.append(guard)
        return app

    def _admits(self, request: web.Request) -> bool:
        """Browsers let any site open a socket to loopback, or point a name of its own at it."""
        origin = request.headers.get("Origin")
        if origin and origin.partition("://")[2] != request.host:
            return False
        name = request.url.host or ""
        return not self.private or name in ("localhost", self.host) or _is_loopback(name)


def _listen(host: str, port: int) -> socket.socket:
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


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
