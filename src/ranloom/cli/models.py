"""The commands under `models`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, number, say, show_table

commands = typer.Typer()
group = typer.Typer(
    help="List, promote, roll back, import and export models.", no_args_is_help=True
)
commands.add_typer(group, name="models")

Label = Annotated[str, Argument(metavar="NAME[@VERSION]", help="A model, or an app that has one.")]
Scenario = Annotated[str | None, Option(help="A name or a YAML file; by default the app's own.")]
Promote = Annotated[bool, Option("--promote", help="Make the new version the active one.")]
Reason = Annotated[str, Option(help="Why, for the model's history.")]


@group.command("list")
def list_models(as_json: o.Json = False) -> None:
    """List every model, with its versions."""
    answer(ranloom.list_models, _show_listing, as_json)


@group.command()
def show(label: Label, as_json: o.Json = False) -> None:
    """Show a version's card, and the model's history."""
    _answer_with(ranloom.Registry().get(_model_of(label)), _show_card, as_json)


@group.command()
def promote(label: Label, reason: Reason = "", as_json: o.Json = False) -> None:
    """Make a version the active one: by default the latest."""
    _answer_with(ranloom.Registry().promote(_model_of(label), reason), show_state, as_json)


@group.command()
def rollback(
    name: Annotated[str, Argument(metavar="NAME")], reason: Reason = "", as_json: o.Json = False
) -> None:
    """Go back to the version that was active before."""
    _answer_with(ranloom.Registry().rollback(_model_of(name), reason), show_state, as_json)


@group.command("import")
def import_model(
    path: Annotated[Path, Argument(help="An ONNX policy, or a folder from `models export`.")],
    app: Annotated[str | None, Option(help="The app that it is for, or file.py:Class.")] = None,
    name: Annotated[str | None, Option(help="The model's name, if not the app's.")] = None,
    scenario: Scenario = None,
    promote: Promote = False,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Register a model that was trained elsewhere."""
    model = ranloom.import_model(
        path, app, scenario, name=name, changes=changes or (), profile=profile, promote=promote
    )
    _answer_with(model, show_state, as_json)


@group.command()
def export(
    label: Label, folder: Annotated[Path, Argument(help="A new folder.")], as_json: o.Json = False
) -> None:
    """Copy a version, with its card, to a folder that `models import` takes."""
    model = ranloom.Registry().get(_model_of(label))
    model.draft().save(folder)
    _answer_with(model, lambda _: say(f"{model.label} is in {folder}."), as_json)


def _model_of(label: str) -> str:
    from ranloom.apps.loading import model_label

    return model_label(label)


def _answer_with(model: Any, show: Any, as_json: bool) -> None:
    from ranloom.models.listing import describe

    answer(lambda: describe(ranloom.Registry(), model), show, as_json)


def score_text(scores: Mapping[str, float | None], most: int | None = None) -> str:
    """Return a card's scores, or the first few."""
    texts = [f"{name} {number(value)}" for name, value in scores.items()]
    return ", ".join(texts[:most] + ["…"] * (texts[:most] != texts))


def show_state(model: Any) -> None:
    """Say whether a version is the active one."""
    label = f"{model.name}@{model.version}"
    if model.active:
        say(f"{label} is active.")
    else:
        say(f"{label} is stored, but not active. To use it: ranloom models promote {label}")


def _show_listing(listing: Any) -> None:
    rows = [
        (m.name, m.kind or "", str(m.active), _span(m.versions), m.fault or score_text(m.scores, 2))
        for m in listing.models
    ]
    header = ["model", "kind", "active", "versions", "scores"]
    show_table("Version 0 ships with ranloom.", header, rows, left=len(header))


def _span(versions: list[int]) -> str:
    return ", ".join(map(str, versions)) if len(versions) < 6 else f"{versions[0]}–{versions[-1]}"


def _show_card(model: Any) -> None:
    card = model.card
    rows = {
        "kind": card["kind"],
        "active": "yes" if model.active else "no",
        "created": card["created"],
        "command": card["command"],
        "data": card["data"],
        "started from": "" if card["parent"] is None else f"version {card['parent']}",
        "scores": score_text(card["scores"]),
        "inputs": "; ".join(f"{key} {value}" for key, value in card["inputs"].items()),
        "folder": f"{model.folder} ({model.size_bytes / 1000:,.0f} kB)",
    }
    title = f"{model.name}@{model.version}"
    show_table("", [title, ""], [row for row in rows.items() if row[1]], left=2)
    if model.history:
        changes = [[str(value) for value in change.values()] for change in model.history]
        show_table("History", list(model.history[0]), changes, left=4)
