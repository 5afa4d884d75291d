"""A service's A1 policies: stored, handed to the apps, and reported on."""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

from ranloom.controller.refusals import Unknown
from ranloom.controller.service import Service
from ranloom.controller.service.loop import Session
from ranloom.network.errors import InputError, suggest
from ranloom.network.layout import Layout
from ranloom.network.policy import Policy
from ranloom.oran.a1.guidance import Statement, Target, as_policies, kind_of
from ranloom.oran.a1.meaning import Obstacle, meaning
from ranloom.oran.a1.types import SCHEMAS, check_policy
from ranloom.ric.app import name_of
from ranloom.store.policies import DocumentStore
from ranloom.telemetry.findings import listed

AUTHOR = "a1"
MOST_POLICIES = 256

Key = tuple[str, str]  # a policy's type and id


class Full(InputError):
    """There is no room for one more."""


class _Held:
    """A policy. It keeps what it means on the latest network, as the control loop asks again."""

    def __init__(self, type_id: str, document: dict[str, Any]) -> None:
        self._type_id, self.document = type_id, document
        self._known: tuple[Layout, Statement | Obstacle] | None = None

    def on(self, layout: Layout) -> Statement | Obstacle:
        if (known := self._known) is None or known[0] is not layout:
            known = self._known = layout, meaning(self._type_id, self.document, layout)
        return known[1]


class A1Policies:
    """Every method may be called from any thread. What was stored is in force from the start."""

    def __init__(self, service: Service) -> None:
        self._service, self._lock = service, threading.RLock()
        self._store = DocumentStore(service.network_name)
        self._held = {
            (type_id, name): _Held(type_id, document)
            for type_id in SCHEMAS
            for name, document in self._store.all(type_id).items()
        }
        self._publish()

    def ids(self, type_id: str) -> list[str]:
        """Return the ids of a type's policies."""
        check_type(type_id)
        with self._lock:
            return sorted(name for kind, name in self._held if kind == type_id)

    def get(self, type_id: str, name: str) -> dict[str, Any]:
        """Return a policy as it was put."""
        return dict(self._find(type_id, name).document)

    def put(self, type_id: str, name: str, document: Any) -> bool:
        """Store a policy and hand it to the apps. Say whether it is new."""
        check_type(type_id)
        check_policy(type_id, document)
        with self._lock:
            is_new = (type_id, name) not in self._held
            if is_new and len(self._held) >= MOST_POLICIES:
                raise Full(f"there are {MOST_POLICIES} policies, which is the limit. Delete one.")
            self._store.put(type_id, name, document)
            self._held[type_id, name] = _Held(type_id, document)
            self._publish()
        return is_new

    def delete(self, type_id: str, name: str) -> None:
        """End a policy. The apps go back to their own judgement at their next step."""
        with self._lock:
            self._find(type_id, name)
            self._store.delete(type_id, name)
            del self._held[type_id, name]
            self._publish()

    def status(self, type_id: str, name: str) -> dict[str, Any]:
        """Return a policy's A1 status, with the `apps` that enforce it or else `why` none does."""
        held = self._find(type_id, name)
        if (session := self._service.session) is None:
            return _not_enforced("there is no network")
        if isinstance(meant := held.on(session.layout), Obstacle):
            return _not_enforced(meant.why, meant.reason)
        apps = [name_of(app) for app in session.ric.acting if kind_of(meant) in app.heeds]
        if self._service.loop.source.shadow:
            return _not_enforced("this network grants no control")
        if not apps:
            usual = "slicing" if isinstance(meant, Target) else "steering"
            return _not_enforced(f"no app that heeds it is on, as {usual} does")
        if barred := self._barred(meant, session):
            where = listed(f"'{cell}' ({why})" for cell, why in barred.items())
            return _not_enforced(f"apps follow it, but cannot in the cells {where}")
        return {"enforceStatus": "ENFORCED", "apps": apps}

    def statuses(self) -> list[dict[str, Any]]:
        """Return every policy's type, id and status."""
        with self._lock:
            keys = sorted(self._held)
            return [{"type": key[0], "id": key[1], **self.status(*key)} for key in keys]

    def _find(self, type_id: str, name: str) -> _Held:
        check_type(type_id)
        if (held := self._held.get((type_id, name))) is None:
            raise Unknown(f"there is no policy '{name}' of this type")
        return held

    def _barred(self, meant: Statement, session: Session) -> dict[str, str]:
        """Return the cells that a statement needs and no app may change, each with why."""
        objection, spared = self._service.loop.source.objection, session.ric.spared
        if isinstance(meant, Target):
            whys = {
                c: "it is spared" if c in spared else objection(c, "quota") for c in meant.cells
            }
        else:  # a UE may be in any cell, and may be moved from or to one that is spared
            whys = {cell: objection(cell, "handover") for cell in session.layout.cell_index}
        return {cell: why for cell, why in whys.items() if why}

    def _publish(self) -> None:
        """Over E2 a network comes late and changes, so the loop asks what they mean on each."""
        self._service.publish(AUTHOR, partial(_stated, dict(self._held)))


def _stated(policies: Mapping[Key, _Held], layout: Layout) -> list[Policy]:
    meanings = {"/".join(key): held.on(layout) for key, held in policies.items()}
    return as_policies({path: m for path, m in meanings.items() if not isinstance(m, Obstacle)})


def check_type(type_id: str) -> None:
    """Refuse a policy type that ranloom does not offer."""
    if type_id not in SCHEMAS:
        raise Unknown(f"there is no such policy type. {suggest(type_id, SCHEMAS)}")


def _not_enforced(why: str, reason: str = "OTHER_REASON") -> dict[str, Any]:
    return {"enforceStatus": "NOT_ENFORCED", "enforceReason": reason, "why": why}
