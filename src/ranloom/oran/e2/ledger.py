"""The baselines that nodes are owed, on disk, so that a crash cannot lose them."""

import json
import os
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from ranloom.network.errors import InputError
from ranloom.network.files import replacing, workspace
from ranloom.oran.e2.ids import UeId
from ranloom.oran.e2.rc import Share, quota_command

FORMAT_VERSION = 1
# After the name of a twin's node, which by default is that of a real gNB with its default id.
TWIN_MARK = ".twin"

Shares = tuple[Share, ...]


class Ledger:
    """A file for each node whose quotas may differ from its baseline.

    `owed` holds the baselines by account: a node's name, and for a twin's node `TWIN_MARK`.
    """

    def __init__(self) -> None:
        self._folder = workspace().resolve() / "e2" / "owed"
        self.owed = {path.stem: _read(path) for path in sorted(self._folder.glob("*.json"))}

    def by_node(self) -> dict[str, Shares]:
        """Return the baselines by name. A real node's goes before that of its twin."""
        twins_first = sorted(self.owed, key=lambda account: not account.endswith(TWIN_MARK))
        return {account.removesuffix(TWIN_MARK): self.owed[account] for account in twins_first}

    def owe(self, account: str, baseline: Shares) -> None:
        """Record a baseline. It is on the disk when this returns."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with replacing(self._folder / f"{account}.json") as draft, draft.open("w") as file:
            json.dump({"version": FORMAT_VERSION, "baseline": baseline}, file)
            file.flush()
            os.fsync(file.fileno())
        self.owed[account] = baseline

    def settle(self, account: str) -> None:
        """Forget a baseline that the node has acknowledged."""
        self.owed.pop(account, None)
        with suppress(OSError):  # a file that stays only has the baseline sent once more
            (self._folder / f"{account}.json").unlink()


def _read(path: Path) -> Shares:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] <= FORMAT_VERSION:
            baseline = TypeAdapter(Shares).validate_python(stored["baseline"])
            quota_command(UeId.at_du(0), baseline)
            return baseline
    except (ValueError, LookupError, TypeError, OverflowError):
        raise InputError(
            f"{path} should hold the quotas that the node {path.stem} is owed, but is damaged. "
            "Check that node's quotas, and delete the file."
        ) from None
    raise InputError(f"{path} was written by a later release of ranloom")
