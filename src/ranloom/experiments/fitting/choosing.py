"""`fit`: tells a log, exports and a gNB's configuration apart, and writes what comes of each."""

from pathlib import Path
from typing import TYPE_CHECKING

from ranloom.experiments.fitting.from_log import fit_log
from ranloom.experiments.fitting.result import Fitted
from ranloom.network.errors import InputError
from ranloom.network.files import check_free

if TYPE_CHECKING:
    from ranloom.telemetry.options import ReadOptions


def fit(
    path: str | Path,
    out: str | Path | None = None,
    *,
    read_options: "ReadOptions | None" = None,
    run: int | None = None,
    seed: int = 0,
    overwrite: bool = False,
) -> Fitted:
    """Return a scenario for a KPI log, a folder of exports or a `gnb.yaml`, and write it to `out`.

    `run` picks one of a log's unbroken runs, in place of the one with the most rows.
    """
    # Polars is slow to import, and a twin built from reports does not need it.
    from ranloom.experiments.fitting.counters.fitting import fit_exports, holds_exports
    from ranloom.experiments.fitting.counters.result import history_beside
    from ranloom.experiments.fitting.from_gnb import SUFFIXES, fit_gnb

    path, target = Path(path), None if out is None else Path(out)
    if not 0 <= seed < 2**63:
        raise InputError(f"the seed must lie between 0 and 2^63, not {seed}")
    if target:
        _check_out(target, path, overwrite)
    if path.name.lower().endswith(SUFFIXES) and path.is_file():
        result = fit_gnb(path, seed)
    elif run is None and (exports := holds_exports(path, read_options)):
        if target:
            _check_out(history_beside(target), path, overwrite)
        result = fit_exports(exports, seed)
    else:
        result = fit_log(path, read_options, run, seed)
    if target:
        result.write(target)
    return result


def _check_out(out: Path, path: Path, overwrite: bool) -> None:
    if out.resolve() == path.resolve():
        raise InputError(f"{out}: is the log itself; name another file")
    check_free(out, overwrite)
