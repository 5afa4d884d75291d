"""Calls a running service."""

import json
from collections.abc import Sequence
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from ranloom.network.errors import InputError
from ranloom.network.goal import Intent

WAIT_S = 600  # a rehearsal of a large network takes minutes


def send_intents(
    server: str, requests: Sequence[str | Intent], **options: Any
) -> list[dict[str, Any]]:
    """Have a service take each request. `options` are `parse_only`, `apply` and `hours`."""
    if options.get("apply") and len(requests) != 1:
        raise InputError("--apply takes one request")
    texts = [text if isinstance(text, str) else text.model_dump_json() for text in requests]
    return [_post(server, "/api/intents", {"text": text, **options}) for text in texts]


def send_question(server: str, text: str) -> dict[str, Any]:
    """Have a service answer a question."""
    return _post(server, "/api/ask", {"text": text})


def _post(server: str, path: str, body: dict[str, Any]) -> dict[str, Any]:
    if urlsplit(server).scheme not in ("http", "https"):
        raise InputError(f"--server {server}: write it as in http://127.0.0.1:8750")
    headers = {"Content-Type": "application/json"}
    request = Request(server.rstrip("/") + path, json.dumps(body).encode(), headers)
    try:
        # The operator's words go to this server alone, never through a proxy.
        with build_opener(ProxyHandler({})).open(request, timeout=WAIT_S) as response:
            return dict(json.load(response))
    except HTTPError as error:
        raise InputError(f"{server} answered {error.code}: {error.read(2000).decode()}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"no ranloom service answers at {server}: {error}") from None
