"""Takes a request's body as a JSON document, for routes that check it by a standard's rules."""

import json
import re
from codecs import BOM_UTF8
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from pydantic_core import from_json

MOST_DOCUMENT_BYTES = 64 * 1024

# What can stand in a URL's path, a Location header and a distinguished name as it is.
_ID = re.compile(r"[A-Za-z0-9_.:@~-]{1,128}")

JSON_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}


def check_id(name: str) -> str:
    """Return the id of a new document, or refuse it."""
    if not _ID.fullmatch(name):
        raise HTTPException(400, "an id is up to 128 letters, digits and any of _ . : @ ~ -")
    return name


async def _document(request: Request) -> dict[str, Any]:
    if len(body := await request.body()) > MOST_DOCUMENT_BYTES:
        raise HTTPException(413, f"a document is at most {MOST_DOCUMENT_BYTES:,} bytes")
    try:
        document = from_json(body.removeprefix(BOM_UTF8), allow_inf_nan=False)
        json.dumps(document, allow_nan=False)  # 1e999 reads as infinity
    except ValueError as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    if not isinstance(document, dict):
        raise HTTPException(400, "the body must be a JSON object")
    return document


Document = Annotated[dict[str, Any], Depends(_document)]
