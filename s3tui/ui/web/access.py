"""Which requests the browser server answers."""

import secrets
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from aiohttp import web

_LOCALHOST = ("127.0.0.1", "::1")


class Access:
    """The checks on each request. `host` is as the user typed it, and `address` is the one bound.

    On any address but that of `localhost`, a request must also carry a random token.
    """

    def __init__(self, host: str, address: str, port: int) -> None:
        self.token = None if address in _LOCALHOST else secrets.token_hex(24)
        # Browsers refuse to open 0.0.0.0, so a server on every address goes by the machine's name.
        name = socket.gethostname() if ip_address(address).is_unspecified else host
        self.origin = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
        self._names = {"localhost", name.lower()}
        # Browsers share cookies between the ports of a host.
        self._cookie = f"s3tui-token-{port}"

    @property
    def url(self) -> str:
        """The address to open, with the token if there is one."""
        return f"{self.origin}/?token={self.token}" if self.token else self.origin

    def check(self, request: web.Request) -> None:
        """Raises `HTTPForbidden` for a request from another site, or without the token."""
        origin = request.headers.get("Origin")
        if origin and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="Pages of other sites may not use this server.")
        if not self._is_own_host(request):
            raise web.HTTPForbidden(text="Open the address that `s3tui serve` printed.")
        if not self._has_token(request):
            raise web.HTTPForbidden(
                text="This server needs its token. Open the whole address that `s3tui serve` "
                "printed, which ends in ?token=..."
            )

    def remember(self, response: web.StreamResponse) -> None:
        """Puts the token in a cookie, which the page's socket and downloads then carry."""
        if self.token:
            response.set_cookie(self._cookie, self.token, httponly=True, samesite="Lax")

    def _is_own_host(self, request: web.Request) -> bool:
        """Whether the request's Host header names this server.

        Any site can point a name of its own at this server, but none can do so with a number.
        """
        try:
            name = request.url.host or ""
        except ValueError:
            return False
        if address := _numeric(name):
            return address.is_loopback or self.token is not None
        return name in self._names

    def _has_token(self, request: web.Request) -> bool:
        """Whether the request has the token in its query or cookie, or no token is needed."""
        if self.token is None:
            return True
        offers = (request.query.get("token", ""), request.cookies.get(self._cookie, ""))
        return any(each.isascii() and secrets.compare_digest(each, self.token) for each in offers)


def _numeric(host: str) -> IPv4Address | IPv6Address | None:
    """Returns the host as an IP address, or None if it is not one."""
    try:
        return ip_address(host)
    except ValueError:
        return None
