"""The REST routes. Each is one call of the service."""

from importlib.metadata import version as installed
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from ranloom.controller.refusals import Conflict, Unknown
from ranloom.controller.service import Service, StreamState
from ranloom.models.card import ModelError
from ranloom.models.listing import Entry, describe, list_models
from ranloom.network.errors import InputError
from ranloom.server import schemas as s
from ranloom.server.guard import Allowance, Guard
from ranloom.server.intent_routes import intent_routes

SAMPLES_PER_S = 10_000
STATUSES = {Unknown: 404, Conflict: 409, ModelError: 409, InputError: 422, OSError: 503}


def make_api(service: Service) -> FastAPI:
    """Return the application. It has no pages: FastAPI's own would load scripts from a CDN."""
    api = FastAPI(
        title="ranloom",
        version=installed("ranloom"),
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": s.Problem}},
        generate_unique_id_function=lambda route: route.name,
    )
    api.add_middleware(Guard)
    api.add_exception_handler(RequestValidationError, _malformed)
    for kind in STATUSES:
        api.add_exception_handler(kind, _refused)

    @api.get("/healthz", response_model=s.Health, responses={503: {"model": s.Health}})
    async def health(response: Response) -> Any:
        """Whether the control loop and upkeep are well."""
        found = service.health()
        response.status_code = 503 if found["faults"] else 200
        return found

    for routes in (_streams, _events, _models, intent_routes):
        api.include_router(routes(service), prefix="/api")
    return api


def _streams(service: Service) -> APIRouter:
    routes, allowance = APIRouter(prefix="/streams"), Allowance(SAMPLES_PER_S, "samples")

    @routes.get("")
    def list_streams() -> list[StreamState]:
        """Every stream, with its prediction."""
        return service.streams()

    @routes.get("/{name}")
    def read_stream(name: s.StreamName) -> StreamState:
        """A stream, with the prediction of its next sample."""
        return service.stream(name)

    @routes.post("/{name}/samples")
    async def push_samples(name: s.StreamName, samples: s.Samples) -> StreamState:
        """Add samples to a stream. The first push creates it."""
        allowance.spend(len(samples.values))
        return await run_in_threadpool(service.push, name, samples.values)

    @routes.delete("/{name}", status_code=204)
    def delete_stream(name: s.StreamName) -> None:
        """Forget a stream's samples. Its models and events stay."""
        service.drop(name)

    return routes


def _events(service: Service) -> APIRouter:
    routes = APIRouter()

    @routes.get("/alarms", response_model=list[s.Event])
    def list_alarms(page: Annotated[s.Page, Query()]) -> Any:
        """Drift alarms, oldest first."""
        return service.journal.events(**page.model_dump(), step="alarm")

    @routes.get("/events", response_model=list[s.Event])
    def list_events(page: Annotated[s.StepPage, Query()]) -> Any:
        """Every step of upkeep with its reason, oldest first."""
        return service.journal.events(**page.model_dump())

    return routes


def _models(service: Service) -> APIRouter:
    routes, registry = APIRouter(prefix="/models"), service.registry

    @routes.get("", name="list_models")
    def every_model() -> list[Entry]:
        """Every model of the workspace, with its versions."""
        return list_models(registry).models

    @routes.get("/{name}", response_model=s.Version)
    def read_model(name: s.ModelName, version: s.VersionQuery = None) -> Any:
        """One version of a model, by default the active one."""
        return describe(registry, service.model(name, version))

    @routes.post("/{name}/promote", response_model=s.Version)
    def promote(name: s.ModelName, asked: s.Promotion) -> Any:
        """Make a version active."""
        return describe(registry, service.promote(name, asked.version, asked.reason))

    @routes.post("/{name}/rollback", response_model=s.Version)
    def rollback(name: s.ModelName, asked: s.Rollback | None = None) -> Any:
        """Go back to the version that was active before."""
        return describe(registry, service.rollback(name, (asked or s.Rollback()).reason))

    return routes


async def _refused(_: Request, error: Exception) -> Response:
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)


async def _malformed(_: Request, error: Exception) -> Response:
    """Name the field, and leave its value out: that may be NaN, which JSON cannot carry."""
    assert isinstance(error, RequestValidationError)
    fault = error.errors()[0]
    where, *path = fault["loc"]
    if fault["type"] == "json_invalid":
        detail = f"the body is not JSON: {fault['ctx']['error']}, at character {path[0]}"
    elif where == "body" and not path:
        detail = "the body must be a JSON object, sent with Content-Type: application/json"
    else:
        field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        detail = f"{field[1:101]!a}: {fault['msg'][0].lower()}{fault['msg'][1:]}"
    return JSONResponse({"detail": detail}, 422)
