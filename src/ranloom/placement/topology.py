"""Hosts, the links between them, prices and limits: the file that a user writes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import Field, StringConstraints, model_validator

from ranloom.network.errors import InputError, suggest
from ranloom.network.scenario import Scenario, document
from ranloom.network.scenario.controller import Controller
from ranloom.network.scenario.loading import validated
from ranloom.network.scenario.section import FieldError, Milliseconds, Section
from ranloom.twin.build.cells import cell_groups

MOST_HOSTS, MOST_LINKS = 1000, 10_000
# The defaults are ours: equipment at a site, and a relay's air time, cost more than a data centre.
SITE = {"price_factor": 4}
RELAY_LINK = {"rate_mbps": 10, "delay_ms": 1, "price_factor": 10}

Name = Annotated[str, StringConstraints(min_length=1, max_length=300)]
Amount = Annotated[float, Field(ge=0, le=1e12)]


class Host(Section):
    """A place that can train, decide or enforce."""

    price_factor: Amount = 1
    cores: Amount | None = None
    storage_mb: Amount | None = None


class Link(Section):
    """Joins two hosts, with this rate in each direction."""

    between: tuple[Name, Name]
    rate_mbps: float = Field(ge=1e-9, le=1e9)
    delay_ms: Milliseconds
    price_factor: Amount = 1


class Prices(Section):
    """In the user's currency. A byte is paid for on each link that it crosses."""

    cpu_hour: Amount = 0.04
    gb_sent: Amount = 0.02
    gb_month: Amount = 0.02


class Limits(Section):
    """What a recommended architecture must keep to."""

    signalling_kb_per_s: Amount | None = None
    cost_per_month: Amount | None = None
    inference_ms: Amount | None = None
    training_cpu_s: Amount | None = None
    least_gain_percent: float | None = None
    measurements_stay_local: bool = False
    tolerance_points: Amount = 2  # of gain that a cheaper architecture may give up


class Topology(Section):
    """`nodes` gives the host at which a cell's data arise and its decisions are enforced.

    A cell that it leaves out is at the host of the same name.
    """

    version: Literal[1] = 1
    hosts: dict[Name, Host] = Field(max_length=MOST_HOSTS)
    links: dict[Name, Link] = Field(max_length=MOST_LINKS)
    nodes: dict[Name, Name] = Field(default={}, max_length=MOST_HOSTS)
    training_host: Name
    inference_host: Name
    retrain_every_h: float = Field(default=24, ge=1e-3, le=1e6)
    prices: Prices = Prices()
    limits: Limits = Limits()

    @model_validator(mode="after")
    def _refers_to_hosts(self) -> Self:
        uses = [("training_host", self.training_host), ("inference_host", self.inference_host)]
        uses += [(f"nodes.{node}", host) for node, host in self.nodes.items()]
        joined: dict[frozenset[str], str] = {}
        for name, link in self.links.items():
            uses += [(f"links.{name}.between", end) for end in link.between]
            if link.between[0] == link.between[1]:
                raise FieldError(f"links.{name}.between", "must name two different hosts")
            if (first := joined.setdefault(frozenset(link.between), name)) != name:
                raise FieldError(f"links.{name}", f"joins the same hosts as '{first}'")
        for field, host in uses:
            if host not in self.hosts:
                raise FieldError(field, f"unknown host '{host}'. {suggest(host, self.hosts)}")
        return self

    def to_yaml(self) -> str:
        """Return it as a file to edit, with every key."""
        values = self.model_dump(mode="json")
        return yaml.safe_dump(values, sort_keys=False, default_flow_style=None, width=200)


def default_topology(nodes: Sequence[str], scenario: Scenario | None = None) -> Topology:
    """Return a RIC that trains, a CU that decides, and a host for each node.

    Rates and delays follow the scenario's `controller`. A relay hangs on its donor.
    """
    controller = scenario.controller if scenario else Controller()
    donors = [group.donor for group in cell_groups(scenario)] if scenario else [None] * len(nodes)
    ric, cu = (name if name not in nodes else f"central {name}" for name in ("ric", "cu"))
    links: dict[str, Any] = {
        "e2": {
            "between": (ric, cu),
            "rate_mbps": controller.ric.link_mbps,
            "delay_ms": max(controller.ric.delay_ms - controller.cu.delay_ms, 0),
        }
    }
    wire = {"rate_mbps": controller.cu.link_mbps, "delay_ms": controller.cu.delay_ms}
    for node, donor in zip(nodes, donors, strict=True):
        kind, link = ("backhaul", RELAY_LINK) if donor else ("f1", wire)
        links[f"{kind}-{node}"] = {"between": (donor or cu, node), **link}
    hosts: dict[str, Any] = {ric: {}, cu: {}} | dict.fromkeys(nodes, SITE)
    return Topology.model_validate(
        {"hosts": hosts, "links": links, "training_host": ric, "inference_host": cu}
    )


def load_topology(source: str | Path | Topology | None, default: Topology) -> Topology:
    """Return a file's topology. A top-level key that it leaves out keeps its default."""
    if source is None or isinstance(source, Topology):
        return source or default
    path = Path(source)
    values = document.read(path)
    if not isinstance(values, dict):
        raise InputError(f"{path}: a topology is a YAML mapping, as --print-topology prints")
    given = {str(key).lower() for key in values}
    kept = {key: value for key, value in default.model_dump().items() if key not in given}
    return validated(Topology, kept | values, path)
