"""The commands of drift."""

import typer

commands = typer.Typer()
