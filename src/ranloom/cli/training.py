"""The commands of training."""

import typer

commands = typer.Typer()
