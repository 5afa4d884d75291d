"""What every request passes first: its Host and Origin, the rate of requests, and its size."""

import re
import time

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BODY_BYTES = 2**20
REQUESTS_PER_S = 500
BURST_S = 10  # a rate may be exceeded until it is this far ahead

# Any port, because a tunnel may forward another to ours.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)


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
    """A web page can reach loopback, but cannot forge these headers. So it cannot drive us."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._requests = app, Allowance(REQUESTS_PER_S, "requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def measured() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            _check_size(size)
            return message

        try:
            self._check(Headers(scope=scope))
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await answer(scope, receive, send)
        else:
            await self._app(scope, measured, send)

    def _check(self, headers: Headers) -> None:
        host = headers.get("host", "")
        if not _LOOPBACK.fullmatch(host):
            raise HTTPException(403, "the Host header must be 127.0.0.1 or localhost")
        if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
            raise HTTPException(403, "requests from the pages of other sites are refused")
        _check_size(int(headers.get("content-length", 0)))
        self._requests.spend()


def _check_size(size: int) -> None:
    if size > MOST_BODY_BYTES:
        raise HTTPException(413, f"a request's body is at most {MOST_BODY_BYTES:,} bytes")
