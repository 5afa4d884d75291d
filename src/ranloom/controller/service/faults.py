"""What is wrong with a service at present."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from ranloom.network.errors import InputError
from ranloom.upkeep.worker import WorkFailed, describe

log = logging.getLogger("ranloom.service")


class Faults(dict[str, str]):
    """Each failing part, with the cause."""

    @contextmanager
    def outlasting(self, part: str) -> Iterator[None]:
        """A full disk shows here for as long as it lasts, and stops no loop."""
        try:
            yield
            self.pop(part, None)
        except (OSError, InputError, WorkFailed) as error:
            if part not in self:
                log.error("%s", error)
            self[part] = str(error)

    @contextmanager
    def guarding(self, thread: str) -> Iterator[None]:
        """An error that nothing expected may have left damage behind, so this fault stays."""
        try:
            yield
        except Exception as error:
            if (part := f"{thread} loop") not in self:
                log.exception("the %s has failed", part)
            self[part] = describe(error)
