"""Reads thousands of small text files with one header, such as one for each period, as a few."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ranloom.network.errors import InputError
from ranloom.telemetry.files import file_type
from ranloom.telemetry.findings import Findings
from ranloom.telemetry.formats import read_utf8
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet, read_table, reading

FEWEST_FILES = 200
SMALL_BYTES = 2**20
BATCH_BYTES = 16 * 2**20


def read_batches(
    paths: Sequence[Path],
    joinable: Callable[[Sheet], bool],
    options: ReadOptions,
    findings: Findings,
) -> tuple[list[Sheet], list[Path]]:
    """Return tables that each join several files, and the files that are still to be read.

    The first file with each header is among the latter. It shows whether the rest are `joinable`.
    """
    small = [p for p in paths if file_type(p) == "csv" and p.stat().st_size < SMALL_BYTES]
    sheets: list[Sheet] = []
    joined: set[Path] = set()
    plain: dict[bytes, bool] = {}
    waiting: dict[bytes, dict[Path, bytes]] = defaultdict(dict)
    sizes: dict[bytes, int] = defaultdict(int)

    def join(header: bytes) -> None:
        bodies, sizes[header] = waiting.pop(header), 0
        first, own = next(iter(bodies)), Findings()
        name = first.with_name(f"{first.stem} and {len(bodies) - 1} more.csv")
        try:
            sheet = read_table(name, options, own, b"\n".join([header, *bodies.values()]))
        except InputError:
            return  # read on its own, the file at fault is named
        findings.add(own)
        sheets.append(replace(sheet, findings=findings, is_batch=True))
        joined.update(bodies)

    for path in small if len(small) >= FEWEST_FILES else ():
        try:
            with reading(path):
                header, _, body = read_utf8(path).partition(b"\n")
        except InputError:
            continue
        if header not in plain:
            if len(plain) == FEWEST_FILES:  # each file has a title of its own
                break
            plain[header] = _is_plain(path, joinable, options)
        elif plain[header] and body.strip():
            waiting[header][path] = body.rstrip(b"\r\n")
            sizes[header] += len(body)
            if sizes[header] > BATCH_BYTES:
                join(header)
    for header in list(waiting):
        join(header)
    return sheets, [path for path in paths if path not in joined]


def _is_plain(path: Path, joinable: Callable[[Sheet], bool], options: ReadOptions) -> bool:
    """Say whether a file has only rows below its first line: no title, units or totals."""
    try:
        sheet = read_table(path, options, own := Findings())
        return not (own.sentences(path) or sheet.units) and joinable(sheet)
    except InputError:
        return False
