"""What requests and answers hold."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Path, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from ranloom.controller.service.jobs import State
from ranloom.upkeep.loop import STREAM_NAME
from ranloom.upkeep.stream import LARGEST_VALUE

MOST_SAMPLES = 10_000
MOST_EVENTS = 1000
MOST_VERSION = 10**9 - 1


async def _client(request: Request) -> str:
    return request.client.host if request.client else "unknown"


Who = Annotated[str, Depends(_client)]  # for the audit log
Number = Annotated[int, Path(ge=1, lt=2**63)]
StreamName = Annotated[str, Path(pattern=f"^{STREAM_NAME}$")]
MODEL_NAME = r"^[a-z0-9][a-z0-9_.-]{0,99}$"
ModelName = Annotated[str, Path(pattern=MODEL_NAME)]
VersionQuery = Annotated[int | None, Query(ge=0, le=MOST_VERSION)]
Word = Annotated[str, Field(min_length=1, max_length=200)]
Step = Literal[
    "alarm",
    "skipped",
    "training",
    "judging",
    "failed",
    "rejected",
    "promoted",
    "kept",
    "rolled_back",
    "adopted",
]


class Body(BaseModel):
    """A request's JSON. Text does not pass for a number, nor a mistyped key for none."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class Samples(Body):
    """A stream's next samples, oldest first, evenly spaced in time."""

    values: list[Annotated[float, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]] = Field(
        min_length=1, max_length=MOST_SAMPLES, fail_fast=True
    )


class Rollback(Body):
    """Why, for the model's history."""

    reason: str = Field(
        default="asked for over REST", max_length=500, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$"
    )


class Promotion(Rollback):
    """The version to make active."""

    version: int = Field(ge=0, le=MOST_VERSION)


class Reading(Body):
    """What settles an ambiguity in a file. Each is the commands' flag of the same name."""

    time_column: Word | None = Field(default=None, description="a heading")
    time_unit: Word | None = Field(default=None, description="s, ms, us, ns, min, h or days")
    date_order: Word | None = Field(default=None, description="dmy, mdy or ymd")
    time_zone: Word | None = Field(default=None, description="such as Europe/Madrid")
    decimal: Word | None = Field(default=None, description=". or ,")
    sheet: Word | None = Field(default=None, description="of a workbook")
    id_column: Word | None = Field(default=None, description="a heading")
    rate_column: Word | None = Field(default=None, description="a heading")
    rate_unit: Word | None = Field(default=None, description="such as kbit/s or bytes")
    phone: Word | None = Field(default=None, description="its address in a packet list")


class Page(BaseModel):
    """Which events to list. To follow them, pass the last `id` as `after`."""

    model_config = ConfigDict(extra="forbid")

    after: int = Field(default=0, ge=0, lt=2**63)
    limit: int = Field(default=MOST_EVENTS, ge=1, le=MOST_EVENTS)
    model: str | None = Field(default=None, pattern=MODEL_NAME)
    latest: bool = Field(default=False, description="the last `limit` of them, not the first")


class StepPage(Page):
    """The same, for one kind of step."""

    step: Step | None = None


class Event(BaseModel):
    """One step in a model's upkeep. `time_s` is Unix time."""

    id: int
    time_s: float
    model: str
    step: Step
    reason: str
    row: int
    version: int | None
    mrtt_s: float | None
    mrpt_s: float | None


class Version(BaseModel):
    """One version of a model, and the model's promotions and rollbacks."""

    name: str
    version: int
    active: bool
    size_bytes: int
    card: dict[str, Any]
    history: list[dict[str, Any]]


class Job(BaseModel):
    """Long work. Ask /api/jobs/ID until its `state` is done, failed or cancelled."""

    id: int
    kind: str
    title: str
    state: State
    progress: float | None = Field(description="from 0 to 1; null while the work cannot tell")
    result: dict[str, Any] | None = Field(description="what the command prints with --json")
    error: str | None
    at_s: float


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str


def refusals(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """Return how a route refuses, where that is not in the media type of its answer."""
    content = {kind: {"schema": Problem.model_json_schema()} for kind in media_types}
    return {status: {"content": content} for status in ("4XX", 503)}
