"""Where a command's output goes: progress, JSON and plain tables."""

import json
import logging
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

PIPED_WIDTH = 160


def _console(stderr: bool = False) -> "Console":
    from rich.console import Console  # like all of Rich, only when something is drawn

    # Users' names are text, never markup.
    console = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = PIPED_WIDTH
    return console


def _plain(text: str) -> str:
    """Keep a name from a file from sending the terminal commands."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def say(text: str, stderr: bool = False) -> None:
    """Print a line, unwrapped so that a path in it can be copied."""
    print(_plain(text), file=sys.stderr if stderr else sys.stdout)


def print_json(values: Any) -> None:
    """Print one JSON object on one line, at once."""
    print(json.dumps(values, allow_nan=False), flush=True)


def number(value: float | None) -> str:
    """Return a figure to about four digits, and at least two, or a dash for none."""
    if value is None:
        return "-"
    if not 0.01 <= abs(value) < 1e15:
        return f"{value:z.3g}"
    return f"{value:,.{min(max(3 - math.floor(math.log10(abs(value))), 0), 3)}f}"


def app_names(apps: Sequence[str]) -> str:
    """Return a set of apps in words."""
    return ", ".join(apps) or "no apps"


def change_text(pair: dict[str, Any] | None) -> str:
    """Return a paired change with half its interval."""
    if not pair or pair["change_percent"] is None:
        return "-"
    half = f" ± {(pair['ci95'][1] - pair['ci95'][0]) / 2:.1f}" if pair["ci95"] else ""
    return f"{pair['change_percent']:+z.1f}{half}%"


def show_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1
) -> None:
    """Print a table whose first `left` columns are words, and the rest figures."""
    from rich import box
    from rich.table import Table

    table = Table(title=_plain(title), title_justify="left", box=box.SIMPLE_HEAD)
    for n, name in enumerate(header):
        table.add_column(_plain(name), justify="left" if n < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(_plain, row))
    _console().print(table)


def answer(compute: Callable[[], Any], show: Callable[[Any], None], as_json: bool) -> None:
    """Compute a result, and print it. What apps print meanwhile goes to standard error."""
    with redirect_stdout(sys.stderr):
        result = compute()
    for app, why in getattr(result, "set_aside", {}).items():
        say(f"The app {app} was set aside: {why}", stderr=True)
    for note in getattr(result, "left_out", ()):
        say(note, stderr=True)
    if as_json:
        print_json(result.as_dict())
    else:
        show(result)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., None]]:
    """Yield a function of (done, total, note): a bar on a terminal, else a line each quarter."""
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    console = _console(stderr=True)
    title = TextColumn("{task.fields[label]}", markup=False)
    note = TextColumn("{task.description}", markup=False)
    columns = title, BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), note
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task, quarters = bar.add_task("", label=_plain(label)), 0

    def update(done: float, total: float, note: str = "") -> None:
        nonlocal quarters
        if console.is_terminal:
            bar.update(task, completed=done, total=total, description=_plain(note))
            bar.start()
        elif int(4 * done / total) > quarters:
            quarters = int(4 * done / total)
            say(f"{label}: {done / total:.0%} {note}".rstrip(), stderr=True)

    try:
        yield update
    finally:
        if console.is_terminal:
            bar.stop()


@contextmanager
def staged_bar() -> Iterator[Callable[[str, int, int, Mapping[str, float]], None]]:
    """Yield a function of (stage, done, total, metrics), which shows each stage's bar in turn."""
    bars: dict[str, Callable[..., None]] = {}
    with ExitStack() as shown:

        def update(stage: str, done: int, total: int, metrics: Mapping[str, float]) -> None:
            if stage not in bars:
                shown.close()
                bars[stage] = shown.enter_context(progress_bar(stage))
            bars[stage](done, total, ", ".join(f"{k} {v:.4g}" for k, v in metrics.items()))

        yield update


class _PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _plain(super().format(record))


def log_to_stderr() -> None:
    """Show what a command that runs without end has to tell. A log that fails stops no thread."""
    handler = logging.StreamHandler()
    handler.setFormatter(_PlainFormatter("%(asctime)s %(message)s", "%X"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("ranloom").setLevel(logging.INFO)
