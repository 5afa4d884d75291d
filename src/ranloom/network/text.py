"""Users' text files, in the encodings that editors and spreadsheets save."""

from ranloom.network.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]


def as_utf8(content: bytes, origin: object) -> bytes:
    """Return a text's bytes in UTF-8. `origin` names it in errors."""
    from charset_normalizer import from_bytes  # a built-in scenario is spared the import

    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0)
    # Bytes that form UTF-8's sequences are UTF-8, however odd the characters that they spell.
    text = max(
        readings, key=lambda r: r.encoding == "utf_8" and r.multi_byte_usage > 0, default=None
    )
    if text is None:
        raise InputError(f"{origin}: is not text in UTF-8, UTF-16 or Windows-1252")
    return bytes(text.raw) if text.encoding == "utf_8" else text.output()
