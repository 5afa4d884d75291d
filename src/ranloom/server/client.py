"""Calls a running service."""

import os
from collections.abc import Sequence
from typing import Any

import httpx

from ranloom.network.errors import InputError
from ranloom.network.goal import Intent
from ranloom.server.access import TOKEN_VARIABLE

# Longer than the service itself lets a request take, so that none is carried out unseen.
WAIT = httpx.Timeout(10, read=3600)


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
    if not server.startswith(("http://", "https://")):
        raise InputError(f"--server {server}: write it as in http://127.0.0.1:8750")
    token = os.environ.get(TOKEN_VARIABLE)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        # The operator's words go to this server alone, never through a proxy.
        answer = httpx.post(
            server.rstrip("/") + path, json=body, headers=headers, timeout=WAIT, trust_env=False
        )
        found = dict(answer.json())
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError) as error:
        raise InputError(f"no ranloom service answers at {server}: {error}") from None
    if not answer.is_success:
        raise InputError(f"{server} answered {answer.status_code}: {found.get('detail')!s:.2000}")
    return found
