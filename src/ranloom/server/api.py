"""The REST application. Each route is one call of the service."""

from importlib.metadata import version as installed
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ranloom.controller.refusals import Conflict, Unknown
from ranloom.controller.service import Service
from ranloom.models.card import ModelError
from ranloom.network.errors import InputError
from ranloom.server import schemas as s
from ranloom.server.a1_routes import a1_routes, refusing
from ranloom.server.app_routes import app_routes
from ranloom.server.intent_routes import intent_routes
from ranloom.server.job_routes import job_routes
from ranloom.server.metrics import Metrics
from ranloom.server.network_routes import network_routes
from ranloom.server.network_schemas import Health
from ranloom.server.standard_intent_routes import standard_intent_routes
from ranloom.server.upkeep_routes import upkeep_routes
from ranloom.upkeep.worker import WorkFailed

STATUSES: dict[type[Exception], int] = {
    ClientDisconnect: 400,  # an upload that was given up
    Unknown: 404,
    Conflict: 409,
    ModelError: 409,
    InputError: 422,
    OSError: 503,
    WorkFailed: 503,
}


def make_api(service: Service) -> FastAPI:
    """Return the application, without FastAPI's own pages, which load scripts from a CDN."""
    api = FastAPI(
        title="ranloom",
        version=installed("ranloom"),
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": s.Problem}, 503: {"model": s.Problem}},
        generate_unique_id_function=lambda route: route.name,
    )
    api.add_exception_handler(RequestValidationError, _malformed)
    api.add_exception_handler(HTTPException, _refused_by_status)
    for kind in STATUSES:
        api.add_exception_handler(kind, _refused)

    @api.get("/healthz", response_model=Health, responses={503: {"model": Health}})
    async def health(response: Response) -> Any:
        """Whether the control loop and all beside it are well."""
        found = service.health()
        response.status_code = 503 if found["faults"] else 200
        return found

    @api.get("/metrics", response_class=PlainTextResponse, responses=s.refusals("application/json"))
    def metrics() -> Response:
        """The latest figures and the loop's health, for Prometheus."""
        return Response(generate_latest(Metrics(service)), media_type=CONTENT_TYPE_LATEST)

    for routes in (network_routes, app_routes, intent_routes, upkeep_routes, job_routes):
        api.include_router(routes(service), prefix="/api")
    api.include_router(standard_intent_routes(service))
    either = s.refusals("application/problem+json", "application/json")
    api.include_router(a1_routes(service), responses=either)
    return api


async def _refused(_: Request, error: Exception) -> Response:
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)


async def _refused_by_status(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusing(request.scope["path"], error)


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
