"""The routes for intents and questions."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from ranloom.controller.refusals import Unknown
from ranloom.controller.service import Service
from ranloom.network.errors import InputError
from ranloom.server.schemas import Body
from ranloom.store.intents import IntentStore

MOST_CHARACTERS = 20_000  # room for goals as JSON; a sentence has a lower limit of its own

Number = Annotated[int, Path(ge=1, lt=2**63)]


class Question(Body):
    """Plain words."""

    text: str = Field(min_length=1, max_length=MOST_CHARACTERS)


class Request(Question):
    """An intent in plain words, or its goals as JSON text. Only `apply` changes the network."""

    parse_only: bool = False
    apply: bool = False
    hours: float = Field(default=24, gt=0, le=24)


def intent_routes(service: Service) -> APIRouter:
    """Return the routes. Their answers are what the commands print with `--json`."""
    routes, store = APIRouter(), IntentStore()

    def shown(number: int) -> dict[str, Any]:
        try:
            return store.described(number)
        except InputError as error:
            raise Unknown(str(error)) from None

    @routes.post("/intents")
    def take_intent(asked: Request) -> dict[str, Any]:
        """Understand an intent and rehearse it, which takes seconds."""
        return service.desk.take(asked.text, asked.parse_only, asked.apply, asked.hours).as_dict()

    @routes.get("/intents")
    def list_intents() -> list[dict[str, Any]]:
        """Every intent that was applied in this workspace."""
        return [entry.as_dict() for entry in store.all()]

    @routes.get("/intents/{number}")
    def read_intent(number: Number) -> dict[str, Any]:
        """One intent, with its history."""
        return shown(number)

    @routes.delete("/intents/{number}")
    def withdraw_intent(number: Number) -> dict[str, Any]:
        """Withdraw an intent. Its apps stop within two seconds."""
        return store.withdraw(shown(number)["id"]).as_dict()

    @routes.post("/ask")
    def ask(asked: Question) -> dict[str, Any]:
        """Answer a question, with its sources."""
        return service.desk.ask(asked.text).as_dict()

    return routes
