"""The routes of A1-P, version 2 (O-RAN.WG2.A1AP v03.01), and two of our own beside them."""

from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from ranloom.controller.a1 import A1Policies, Full, check_type
from ranloom.controller.refusals import Unknown
from ranloom.controller.service import Service
from ranloom.network.errors import InputError
from ranloom.oran.a1.types import SCHEMAS, STATUS_SCHEMA
from ranloom.oran.identities import identities
from ranloom.server.documents import JSON_BODY, Document, check_id
from ranloom.server.schemas import Who

PREFIX = "/A1-P/v2"
STATUSES = {Unknown: 404, Full: 507, InputError: 400, OSError: 507}
NO_CALLS = "ranloom sends no notifications. Read the policy's status instead."

TypeId = Annotated[str, Path(alias="policyTypeId")]
PolicyId = Annotated[str, Path(alias="policyId")]
Destination = Annotated[str | None, Query(alias="notificationDestination", description=NO_CALLS)]


def refusing(path: str, refusal: HTTPException) -> Response:
    """Return the answer to a refused request. Below `PREFIX` it has the form of RFC 7807."""
    status, body = refusal.status_code, {"detail": refusal.detail}
    if not path.startswith(PREFIX):
        return JSONResponse(body, status, refusal.headers)
    problem = {"title": HTTPStatus(status).phrase, "status": status, **body}
    return JSONResponse(problem, status, refusal.headers, "application/problem+json")


class _A1Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handled(request: Request) -> Response:
            try:
                return await handle(request)
            except (InputError, OSError) as error:
                status = next(code for kind, code in STATUSES.items() if isinstance(error, kind))
                raise HTTPException(status, str(error)) from None

        return handled


def a1_routes(service: Service) -> APIRouter:
    """Return the routes, with their prefixes. This also puts the stored policies in force."""
    routes, policies = APIRouter(), A1Policies(service)
    routes.include_router(_standard(service, policies))

    @routes.get("/api/a1/policies")
    def list_policy_statuses() -> list[dict[str, Any]]:
        """Every A1 policy's status, with the apps that enforce it or why none does."""
        return policies.statuses()

    @routes.get("/api/a1/identities")
    def read_identities() -> dict[str, dict[str, Any]]:
        """How an A1 policy names each slice, cell and UE."""
        return identities(service.layout)

    return routes


def _standard(service: Service, policies: A1Policies) -> APIRouter:
    routes = APIRouter(prefix=f"{PREFIX}/policytypes", route_class=_A1Route)
    one = "/{policyTypeId}/policies/{policyId}"

    @routes.get("")
    def list_policy_types() -> list[str]:
        """The ids of the policy types."""
        return list(SCHEMAS)

    @routes.get("/{policyTypeId}")
    def read_policy_type(type_id: TypeId) -> dict[str, Any]:
        """The schemas of a type's policies, and of their status."""
        check_type(type_id)
        return {"policySchema": SCHEMAS[type_id], "statusSchema": STATUS_SCHEMA}

    @routes.get("/{policyTypeId}/policies")
    def list_policies(type_id: TypeId) -> list[str]:
        """The ids of a type's policies."""
        return policies.ids(type_id)

    @routes.put(one, openapi_extra=JSON_BODY, responses={201: {"description": "Created"}})
    def put_policy(
        type_id: TypeId,
        name: PolicyId,
        policy: Document,
        who: Who,
        request: Request,
        destination: Destination = None,
    ) -> Response:
        """Create a policy, or replace it."""
        is_new = policies.put(type_id, check_id(name), policy)
        service.audit(who, "put an A1 policy", f"{type_id}/{name}")
        headers = {"Location": str(request.url.replace(query=""))} if is_new else {}
        headers |= {} if destination is None else {"Ranloom-Notice": NO_CALLS}
        return JSONResponse(policy, 201 if is_new else 200, headers)

    @routes.get(one)
    def read_policy(type_id: TypeId, name: PolicyId) -> dict[str, Any]:
        """A policy, as it was put."""
        return policies.get(type_id, name)

    @routes.delete(one, status_code=204)
    def delete_policy(type_id: TypeId, name: PolicyId, who: Who) -> None:
        """End a policy."""
        policies.delete(type_id, name)
        service.audit(who, "deleted an A1 policy", f"{type_id}/{name}")

    @routes.get(f"{one}/status")
    def read_policy_status(type_id: TypeId, name: PolicyId) -> dict[str, str]:
        """Whether a running app enforces a policy."""
        status = policies.status(type_id, name)
        return {key: status[key] for key in STATUS_SCHEMA["properties"] if key in status}

    return routes
