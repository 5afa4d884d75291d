"""The routes for uploads, for the jobs that work on them, and for stored runs."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from ranloom.controller.service import Service
from ranloom.controller.service.jobs import State
from ranloom.controller.service.uploads import ID, Upload
from ranloom.server.schemas import Body, Job, Number, Reading, Word
from ranloom.store.runs import stored_runs
from ranloom.telemetry.options import ReadOptions

MOST_RUNS = 200
_RUN_KEYS = ("scenario", "apps", "seed", "seconds", "complete", "kpi", "slices")
_RAW_BODY = {"content": {"application/octet-stream": {"schema": {"format": "binary"}}}}

UploadId = Annotated[str, Path(pattern=f"^{ID}$")]
Apps = Annotated[list[Word], Field(max_length=16)]


class Inspect(Body):
    """An upload's id."""

    upload: str = Field(pattern=f"^{ID}$")
    reading: Reading = Reading()

    def options(self) -> ReadOptions:
        """Return how to read it."""
        return ReadOptions(**self.reading.model_dump())


class ForecastColumn(Inspect):
    """The column, and how many rows ahead."""

    column: Word
    horizon: int = Field(ge=1, le=1000)


class Drift(Inspect):
    """How many first rows are normal, and the column; by default all."""

    reference: int = Field(ge=1, le=10**9)
    column: Word | None = None


class Compare(Body):
    """Two sets of built-in apps, on one of /api/scenarios."""

    scenario: Word
    apps: Apps
    against: Apps = Field(default_factory=list)
    seeds: int = Field(default=5, ge=2, le=100)
    seconds: float = Field(default=20, ge=0.1, le=600)


class Listed(BaseModel):
    """A job, without its result."""

    id: int
    kind: str
    title: str
    state: State
    progress: float | None


def job_routes(service: Service) -> APIRouter:
    """Return the routes."""
    routes = APIRouter()
    for part in (_uploads, _jobs, _runs):
        routes.include_router(part(service))
    return routes


def _uploads(service: Service) -> APIRouter:
    routes, uploads = APIRouter(prefix="/uploads"), service.uploads

    @routes.post("", status_code=201, openapi_extra={"requestBody": _RAW_BODY})
    async def upload(name: Annotated[Word, Query()], request: Request) -> Upload:
        """Store the body as a file. Its `name` is a label, whose ending tells its kind."""
        with uploads.receiving(name) as (upload_id, file):
            async for chunk in request.stream():
                await run_in_threadpool(file.write, chunk)
        return uploads.get(upload_id)

    @routes.get("")
    def list_uploads() -> list[Upload]:
        """Every upload, oldest first."""
        return uploads.all()

    @routes.delete("/{upload_id}", status_code=204)
    def delete_upload(upload_id: UploadId) -> None:
        """Delete an upload."""
        uploads.delete(upload_id)

    return routes


def _jobs(service: Service) -> APIRouter:
    routes, analyses, jobs = APIRouter(), service.analyses, service.jobs
    started: dict[str, Any] = {"status_code": 202, "response_model": Job}

    @routes.post("/inspections", **started)
    def inspect(asked: Inspect) -> Any:
        """Start a job that says what an upload holds."""
        return analyses.inspect(asked.upload, asked.options())

    @routes.post("/forecasts", **started)
    def forecast(asked: ForecastColumn) -> Any:
        """Start a job that forecasts a column of an upload."""
        return analyses.forecast(asked.upload, asked.options(), asked.column, asked.horizon)

    @routes.post("/drifts", **started)
    def drift(asked: Drift) -> Any:
        """Start a job that looks for drift in an upload."""
        return analyses.drift(asked.upload, asked.options(), asked.column, asked.reference)

    @routes.post("/comparisons", **started)
    def compare(asked: Compare) -> Any:
        """Start a job that runs two sets of apps on the same seeds."""
        return analyses.compare(*asked.model_dump().values())

    @routes.get("/jobs", response_model=list[Listed])
    async def list_jobs() -> Any:
        """The latest jobs, oldest first."""
        return jobs.all()

    @routes.get("/jobs/{number}", response_model=Job)
    async def read_job(number: Number) -> Any:
        """A job's progress, and at its end its result."""
        return jobs.get(number)

    @routes.post("/jobs/{number}/cancel", response_model=Job)
    async def cancel_job(number: Number) -> Any:
        """End a job. One that has finished stays as it is."""
        return jobs.cancel(number)

    return routes


def _runs(service: Service) -> APIRouter:
    routes = APIRouter()

    @routes.get("/scenarios")
    def list_scenarios() -> list[str]:
        """The scenarios that a comparison may name."""
        return service.analyses.scenarios

    @routes.get("/runs")
    def list_runs() -> list[dict[str, Any]]:
        """The latest runs that `ranloom run` stored in the workspace, with their KPIs."""
        return [
            {"name": run.folder.name} | {key: run.summary.get(key) for key in _RUN_KEYS}
            for run in stored_runs()[-MOST_RUNS:]
        ]

    return routes
