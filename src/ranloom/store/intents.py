"""The intents that were applied, and every change of their state."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ranloom.network.database import Database, now_text
from ranloom.network.errors import InputError
from ranloom.network.files import workspace
from ranloom.network.goal import Intent

FORMAT_VERSION = 1
MOST_IN_FORCE = 16  # on one network

# `applied` lasts until the first look at how it does.
State = Literal["applied", "met", "degraded", "withdrawn"]

_TABLES = (
    "CREATE TABLE intents (id INTEGER PRIMARY KEY, network, text, intent, hours)",
    "CREATE TABLE steps (intent INTEGER, time, state, apps, reason)",
    "CREATE INDEX by_intent ON steps (intent)",
)
_LATEST = """SELECT id, network, text, intents.intent, hours, time, state, apps, reason
    FROM intents JOIN steps ON steps.rowid = (SELECT max(rowid) FROM steps WHERE intent = id)"""


class Step(NamedTuple):
    """A change of an intent's state or of its apps."""

    time: str
    state: State
    apps: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class StoredIntent:
    """An intent on the network of a scenario's name. `hours` is how far ahead it is rehearsed."""

    id: int
    network: str
    text: str
    intent: Intent
    hours: float
    now: Step

    def as_dict(self) -> dict[str, Any]:
        """Return it as plain values."""
        own = {"id": self.id, "network": self.network, "text": self.text, "hours": self.hours}
        return own | self.intent.model_dump(mode="json") | self.now._asdict()


class IntentStore:
    """A workspace's intents. A running controller follows it, whichever process writes."""

    def __init__(self) -> None:
        self._database = Database(workspace() / "intents.sqlite", FORMAT_VERSION, _TABLES)

    def all(self) -> list[StoredIntent]:
        """Return every intent, oldest first."""
        return self._select("1")

    def in_force(self, network: str) -> list[StoredIntent]:
        """Return a network's intents that have not been withdrawn, oldest first."""
        return self._select("network = ? AND state != 'withdrawn'", network)

    def get(self, number: int) -> StoredIntent:
        """Return one intent."""
        for found in self._select("id = ?", number) if 0 < number < 2**63 else ():
            return found
        raise InputError(f"there is no intent {number}. `ranloom intents list` shows them all.")

    def history(self, number: int) -> list[Step]:
        """Return an intent's steps, oldest first."""
        query = "SELECT time, state, apps, reason FROM steps WHERE intent = ? ORDER BY rowid"
        return [_step(*row) for row in self._database.read(query, self.get(number).id)]

    def described(self, number: int) -> dict[str, Any]:
        """Return an intent with its history, as plain values."""
        return self.get(number).as_dict() | {"history": [s._asdict() for s in self.history(number)]}

    def add(
        self,
        network: str,
        text: str,
        intent: Intent,
        hours: float,
        apps: Sequence[str],
        reason: str,
        beside: Sequence[StoredIntent],
    ) -> StoredIntent:
        """Put an intent in force, if the intents that it was rehearsed `beside` still are."""
        with self._database.writing() as connection:
            query = f"{_LATEST} WHERE network = ? AND state != 'withdrawn' ORDER BY id"
            if [row[0] for row in connection.execute(query, [network])] != [s.id for s in beside]:
                raise InputError("the intents in force changed during the rehearsal. Try again.")
            if len(beside) >= MOST_IN_FORCE:
                raise InputError(f"{MOST_IN_FORCE} intents are in force, the limit. Withdraw one.")
            row = network, text, intent.model_dump_json(), hours
            number = connection.execute(
                "INSERT INTO intents VALUES (NULL, ?, ?, ?, ?)", row
            ).lastrowid
            step = number, now_text(), "applied", json.dumps(list(apps)), reason
            connection.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", step)
        return self.get(number or 0)

    def update(
        self, number: int, state: State, reason: str, apps: Sequence[str] | None = None
    ) -> StoredIntent:
        """Record a step. Nothing brings back an intent that has been withdrawn."""
        kept = self.get(number).now.apps if apps is None else apps
        with self._database.writing() as connection:
            connection.execute(
                """INSERT INTO steps SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS
                (SELECT * FROM steps WHERE intent = ?1 AND state = 'withdrawn')""",
                (number, now_text(), state, json.dumps(list(kept)), reason),
            )
        return self.get(number)

    def withdraw(self, number: int, reason: str = "the operator withdrew it") -> StoredIntent:
        """End an intent. A running controller then stops its apps, and restores their settings."""
        return self.update(number, "withdrawn", reason, ())

    def _select(self, condition: str, *values: Any) -> list[StoredIntent]:
        rows = self._database.read(f"{_LATEST} WHERE {condition} ORDER BY id", *values)
        return [
            StoredIntent(
                number, network, text, Intent.model_validate_json(goals), hours, _step(*now)
            )
            for number, network, text, goals, hours, *now in rows
        ]


def _step(time: str, state: State, apps: str, reason: str) -> Step:
    return Step(time, state, tuple(json.loads(apps)), reason)
