"""The arguments and flags that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import ranloom
from ranloom.cli import completing
from ranloom.network.errors import InputError

ScenarioArgument = Annotated[
    str,
    Argument(
        metavar="SCENARIO",
        help="A built-in name (see `ranloom scenario`) or a YAML file.",
        autocompletion=completing.scenarios,
    ),
]
LogArgument = Annotated[Path, Argument(metavar="PATH", help="A log, or a folder of them.")]
Seed = Annotated[int | None, Option(help="Fixes every random draw.")]
Seeds = Annotated[
    str | None, Option(help="A range or a list; by default 20 from --seed, or 100-119.")
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a key, as in traffic.load=1.5."),
]
Profile = Annotated[str | None, Option(help="full, or e2 for only what a real gNB offers.")]
Apps = Annotated[
    str | None,
    Option(
        metavar="A,B|none", help="Apps by name, or file.py:Class.", autocompletion=completing.apps
    ),
]
Seconds = Annotated[float | None, Option(help="Simulated time; by default the scenario's.")]
Traffic = Annotated[
    Path | None, Option(help="Packet lists or KPI logs to play: a file or a folder.")
]
Holidays = Annotated[
    str | None, Option(metavar="DATES|FILE", help="As 2025-12-25,2026-01-01, or a file of dates.")
]
RunIndex = Annotated[int | None, Option(help="One run of the log, as `inspect` numbers them.")]
Server = Annotated[str | None, Option(metavar="URL", help="A running `ranloom serve`.")]
Workers = Annotated[int | None, Option(min=1, max=1024, help="By default one for each core.")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="A Ray cluster to work on.")]
TrainingOptions = Annotated[
    list[str] | None, Option(metavar="KEY=VALUE", help="An option of the training's recipe.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace what is at --out.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object; all else goes to stderr.")]

UPKEEP = "Upkeep"
Predictor = Annotated[
    str | None,
    Option(
        help="lstm, or a forecaster such as linear or auto. By default lstm, given PyTorch.",
        rich_help_panel=UPKEEP,
    ),
]
Detector = Annotated[
    str | None,
    Option(help="default, vae, gan, lof, threshold or periodic.", rich_help_panel=UPKEEP),
]
Reference = Annotated[
    int | None,
    Option(help="The samples that show what is normal; by default 200.", rich_help_panel=UPKEEP),
]
FalseAlarms = Annotated[
    float | None,
    Option(help="False alarms per 10,000 samples; by default 1.", rich_help_panel=UPKEEP),
]

_READING = {
    "time_column": "The column that holds the time.",
    "time_unit": "What a numeric time counts: s, ms, us, ns, min, h or days.",
    "date_order": "How to read 01/02/24: dmy, mdy or ymd.",
    "time_zone": "The zone of times that state none, such as Europe/Madrid.",
    "decimal": "The decimal mark: . or ,",
    "sheet": "The sheet of a workbook.",
    "id_column": "The columns that tell interleaved series apart.",
    "rate_column": "The column that holds the traffic.",
    "rate_unit": "Its unit, such as kbit/s or bytes.",
    "phone": "The phone's address in a packet list.",
    "cell_prbs": "The PRBs of a cell, where a log does not state them.",
    "mapping": "A YAML file that says what a vendor's headings mean.",
}
_KINDS: dict[str, type] = {"cell_prbs": float}


def pairs_of(options: list[str] | None) -> dict[str, str]:
    """Return the keys and values of `--option` flags."""
    pairs = [text.partition("=") for text in options or ()]
    if faulty := [key for key, sign, _ in pairs if not sign]:
        raise InputError(f"--option {faulty[0]}: write it as KEY=VALUE")
    return {key.strip(): value for key, _, value in pairs}


def plan_of(**fields: Any) -> Any:
    """Return the plan that some flags ask for, or None if none was given."""
    given = {key: value for key, value in fields.items() if value is not None}
    return ranloom.Plan(**given) if given else None


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each field of `ReadOptions`, in place of its `read_options`."""

    @functools.wraps(command)
    def wrapped(**arguments: Any) -> None:
        from ranloom.telemetry.options import ReadOptions

        options = ReadOptions(**{name: arguments.pop(name) for name in _READING})
        command(**arguments, read_options=options)

    signature = inspect.signature(command)
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                _KINDS.get(name, str) | None,
                Option(help=text, rich_help_panel="When a file is ambiguous"),
            ],
        )
        for name, text in _READING.items()
    ]
    parameters = [p for p in signature.parameters.values() if p.name != "read_options"] + flags
    wrapped.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapped
