"""Who may use a server: the names that it answers to, and its token."""

import os
import secrets
import socket
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import parse_qs, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from ranloom.network.errors import InputError

TOKEN_VARIABLE = "RANLOOM_TOKEN"
LEAST_TOKEN_CHARACTERS = 16
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
LOGIN = "/login"

_FORM = f"""<!doctype html><html lang="en"><title>ranloom</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin:0;background:#121b30;color:#fff;font:15px system-ui,sans-serif">
<form method="post" action="{LOGIN}" style="max-width:320px;margin:25vh auto;display:grid;gap:12px">
<h1 style="margin:0;color:#7fb0ff">ranloom</h1><label for="token">%s</label>
<input id="token" name="token" type="password" autofocus style="padding:10px;font:inherit">
<button style="padding:10px;font:inherit">Open the console</button></form>"""


class Access:
    """With a token, which comes from the environment, every request must show it."""

    def __init__(self, host: str, names: Collection[str] = ()) -> None:
        try:
            exposed = host != "localhost" and not ip_address(host).is_loopback
        except ValueError:
            raise InputError(f"--host must be an address, such as 0.0.0.0, not '{host}'") from None
        if not ((token := os.environ.get(TOKEN_VARIABLE, "")).isascii() and token.isprintable()):
            raise InputError(f"{TOKEN_VARIABLE} must be printable ASCII, to fit in an HTTP header")
        self._token = token.encode()
        if (exposed or names or self._token) and len(self._token) < LEAST_TOKEN_CHARACTERS:
            who = TOKEN_VARIABLE if self._token else "serving beyond loopback"
            raise InputError(
                f"{who} needs a token of {LEAST_TOKEN_CHARACTERS} characters or more, as from: "
                f"export {TOKEN_VARIABLE}=$(openssl rand -hex 24)"
            )
        own = [socket.gethostname()] * exposed
        self._names = {name.lower() for name in (*LOOPBACK_NAMES, *own, *names)}
        # Browsers send a cookie to every port of a host, so it does not hold the token itself.
        self._cookie, self._pass = f"ranloom-{secrets.token_hex(4)}", secrets.token_hex(32)

    def check_site(self, connection: HTTPConnection) -> None:
        """Refuse a web page of another site. It can reach us, but cannot forge these headers."""
        host = connection.headers.get("host", "").lower()
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        # Any port will do, because a tunnel may forward another to ours.
        if "@" in host or name not in {*self._names, connection.scope["server"][0]}:
            raise HTTPException(403, "the Host header is not a name of this server; see --name")
        own = f"http://{host}", f"https://{host}"
        if any(origin.lower() not in own for origin in connection.headers.getlist("origin")):
            raise HTTPException(403, "requests from the pages of other sites are refused")

    def admits(self, connection: HTTPConnection) -> bool:
        """Say whether no token is needed, or a request shows it or the cookie of a login."""
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        return (
            not self._token
            or (scheme.lower() == "bearer" and secrets.compare_digest(token.encode(), self._token))
            or secrets.compare_digest(
                connection.cookies.get(self._cookie, "").encode(), self._pass.encode()
            )
        )

    async def log_in(self, request: Request) -> Response:
        """Answer a browser that has not shown the token: with a form, and then with a cookie."""
        if request.method != "POST":
            return HTMLResponse(_FORM % f"Enter this server's token ({TOKEN_VARIABLE}).", 401)
        given = parse_qs((await request.body()).decode(errors="replace")).get("token", [""])[0]
        if not secrets.compare_digest(given.encode(), self._token):
            return HTMLResponse(_FORM % "That is not this server's token.", 401)
        answer = RedirectResponse("/", 303)
        answer.set_cookie(self._cookie, self._pass, httponly=True, samesite="strict")
        return answer
