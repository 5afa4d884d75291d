"""How a command ends when it cannot finish: one message that says what to do, and an exit code."""

import errno
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from typer.core import TyperGroup

from ranloom.cli.output import say
from ranloom.network.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130

_ELSEWHERE = "name another --out, or set RANLOOM_WORKSPACE to another folder."
_FULL = f"What was stored before is whole. Free some space, {_ELSEWHERE}"
_FORBIDDEN = f"Change its permissions. To write somewhere else, {_ELSEWHERE}"
_ADVICE: dict[int | None, str] = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: "What was stored before is whole. Raise the limit on a file's size (ulimit -f).",
    errno.EIO: f"Check the disk and its free space, {_ELSEWHERE}",
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: f"To write somewhere else, {_ELSEWHERE}",
    errno.EEXIST: "Move it away, or choose another name.",
    errno.ENOTDIR: "A part of that path is a file, not a folder.",
}
_NO_MEMORY = (
    "out of memory. What was stored before is whole. "
    "Try a smaller scenario or file, or fewer --workers."
)


class Commands(TyperGroup):
    """Runs a command, and explains whatever ends it early."""

    def invoke(self, ctx: Any) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # so that a full disk under the output is met here
        except KeyboardInterrupt as stop:
            _end(f"Interrupted. {str(stop) or 'What was stored before is whole.'}", INTERRUPTED)
        except BrokenPipeError:
            raise  # as after `| head`, which Typer ends quietly
        except InputError as error:
            _end(f"error: {error}", BAD_INPUT)
        except OSError as error:
            _end(f"error: {_explained(error)}", BAD_INPUT)
        except MemoryError:
            _end(f"error: {_NO_MEMORY}", BAD_INPUT)
        return result


def _explained(error: OSError) -> str:
    if not error.strerror:
        return str(error)
    where = f"{error.filename}: " if error.filename else ""
    return f"{where}{error.strerror}. {_ADVICE.get(error.errno, '')}".rstrip()


def _end(message: str, code: int) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        sys.stdout = None  # or Python tries again as it exits, and reports that too
    say(message, stderr=True)
    sys.exit(code)


def interrupt_on_sigterm() -> None:
    """Let `kill` end a command as Ctrl-C does, which leaves no draft behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@contextmanager
def resumable(what: str) -> Iterator[None]:
    """Have Ctrl-C within the block say that the work can go on."""
    try:
        yield
    except KeyboardInterrupt:
        raise KeyboardInterrupt(f"The same command resumes the {what}.") from None
