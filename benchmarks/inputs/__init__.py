"""Generated inputs of any size. Files go into the topic's workspace, and go with it."""

import os
import tempfile
from pathlib import Path

SEED = 2000  # nothing was tuned on it


def place(name):
    return Path(os.environ["RANLOOM_WORKSPACE"], name)


def fresh(name):
    """Return a path that nothing has yet, for an output."""
    return Path(tempfile.mkdtemp(dir=place("")), name)


def saved(make, *sizes, suffix=".csv"):
    """Return the file of a generated table, which is written once."""
    path = place("-".join(map(str, (make.__name__, *sizes))) + suffix)
    if not path.exists():
        frame = make(*sizes)
        {".csv": frame.write_csv, ".xlsx": frame.write_excel}[suffix](path)
    return path
