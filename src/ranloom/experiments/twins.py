"""Builds a twin from whatever names a scenario."""

from functools import lru_cache
from pathlib import Path

from ranloom.network.errors import unknown
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import Changes
from ranloom.network.trace import Trace
from ranloom.twin import Twin


def make_twin(
    scenario: str | Path | Scenario = "hetnet",
    changes: Changes = (),
    *,
    seed: int | None = None,
    profile: str | None = None,
) -> Twin:
    """Return a twin of a built-in scenario, a file or a `Scenario`, with its traffic files read."""
    resolved = load_scenario(scenario, changes, seed=seed, profile=profile)
    traffic = resolved.traffic
    if not traffic.files:
        return Twin(resolved)
    path = Path(traffic.files)
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    stamps = tuple((file, file.stat().st_mtime_ns) for file in files if file.is_file())
    return Twin(resolved, _traces(path, tuple(traffic.file_options.items()), stamps))


@lru_cache(maxsize=2)
def _traces(path: Path, options: tuple[tuple[str, object], ...], _stamps: object) -> list[Trace]:
    """Read traffic once for many seeds, and again if a file has changed."""
    # Polars takes longer to import than a short run takes.
    from ranloom.telemetry.options import ReadOptions
    from ranloom.telemetry.traffic import read_traces

    for key, _ in options:
        if key not in ReadOptions.__dataclass_fields__:
            raise unknown("key in traffic.file_options", key, ReadOptions.__dataclass_fields__)
    return read_traces(path, ReadOptions(**dict(options)))  # type: ignore[arg-type]
