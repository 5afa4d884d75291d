"""Why a service refuses a request that is well formed."""

from ranloom.network.errors import InputError


class Unknown(InputError):
    """There is nothing of this name."""


class Conflict(InputError):
    """The service's state forbids it."""
