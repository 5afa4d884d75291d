"""What every request and socket passes first: its site, its rate, its token and its size."""

import re
import time

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ranloom.controller.service import uploads
from ranloom.server.a1_routes import refusing
from ranloom.server.access import LOGIN, TOKEN_VARIABLE, Access

MOST_BODY_BYTES = 2**20
REQUESTS_PER_S = 1000
STRANGERS_PER_S = 5  # requests without the token, which have an allowance of their own
BURST_S = 10  # a rate may be exceeded until it is this far ahead

_UPLOADING = re.compile(r"/api/uploads|/_nicegui/client/[\w-]+/upload/\d+")
_SAFETY = {"X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff"}


class Allowance:
    """A token bucket. Only the server's event loop uses it."""

    def __init__(self, per_s: float, what: str) -> None:
        self._per_s, self._what = per_s, what
        self._left, self._at_s = per_s * BURST_S, time.monotonic()

    def spend(self, amount: int = 1) -> None:
        """Take some of the allowance, or refuse with 429."""
        now_s = time.monotonic()
        regained = (now_s - self._at_s) * self._per_s
        self._left, self._at_s = min(self._left + regained, self._per_s * BURST_S), now_s
        if amount > self._left:
            wait_s = 1 + int((amount - self._left) / self._per_s)
            message = f"the limit is {self._per_s:,} {self._what} a second. Retry in {wait_s} s."
            raise HTTPException(429, message, {"Retry-After": str(wait_s)})
        self._left -= amount


class Guard:
    """Wraps the whole site."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._requests = Allowance(REQUESTS_PER_S, "requests")
        self._strangers = Allowance(STRANGERS_PER_S, "requests without the token")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        most_bytes = uploads.MOST_BYTES if _UPLOADING.fullmatch(scope["path"]) else MOST_BODY_BYTES
        size = 0

        async def measured() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            _check_size(size, most_bytes)
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY)
            await send(message)

        try:
            answer = await self._answerer(HTTPConnection(scope), measured, most_bytes)
        except HTTPException as refusal:
            answer = refusing(scope["path"], refusal)
        return await answer(scope, measured, marked)

    async def _answerer(self, asking: HTTPConnection, receive: Receive, most_bytes: int) -> ASGIApp:
        scope, headers = asking.scope, asking.headers
        self._access.check_site(asking)
        _check_size(int(headers.get("content-length", 0)), most_bytes)
        if self._access.admits(asking):
            self._requests.spend()
            return self._app
        self._strangers.spend()
        browsing = scope.get("method") == "GET" and "text/html" in headers.get("accept", "")
        if browsing or (scope["type"], scope["path"]) == ("http", LOGIN):
            return await self._access.log_in(Request(scope, receive))
        message = f"send the server's {TOKEN_VARIABLE} as 'Authorization: Bearer TOKEN'"
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


def _check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise HTTPException(413, f"this request's body is at most {most_bytes:,} bytes")
