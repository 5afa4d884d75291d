"""The service on a loopback port."""

import errno
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import uvicorn

from ranloom.apps.loading import AppList
from ranloom.controller.interrupts import interruptible
from ranloom.controller.service import Service
from ranloom.experiments.resolving import choose_apps, resolve
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario
from ranloom.server.api import make_api
from ranloom.upkeep.plan import Plan

HOST, PORT = "127.0.0.1", 8750
MOST_CONNECTIONS = 128
GRACE_S = 3  # for requests under way, at the end


class Served(NamedTuple):
    """Where a service answers, and what its user should know."""

    url: str
    notes: list[str]


@contextmanager
def serving(
    scenario: str | Path | Scenario | None = None,
    apps: AppList | None = None,
    *,
    port: int = PORT,
    plan: Plan | None = None,
    **options: Any,
) -> Iterator[Served]:
    """Serve on other threads for the length of the block. Port 0 is any that is free.

    With a scenario, apps run on its twin in real time. `options` are those of `resolve`.
    """
    if scenario is None and (apps or any(v not in (None, ()) for v in options.values())):
        raise InputError("--apps, --seed, --set and --profile need a SCENARIO")
    resolved = None if scenario is None else resolve(scenario, **options)
    loaded, notes = choose_apps(resolved, apps, options.get("profile")) if resolved else ([], [])
    with _listen(port) as listener, Service.running(resolved, loaded, plan or Plan()) as service:
        config = uvicorn.Config(
            make_api(service),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=GRACE_S,
        )
        server = uvicorn.Server(config)
        url = f"http://{HOST}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), name="rest")
        thread.start()
        try:
            yield Served(url, notes + service.upkeep.notes)
        finally:
            server.should_exit = True
            thread.join()


def serve(
    scenario: str | Path | Scenario | None = None,
    apps: AppList | None = None,
    *,
    ready: Callable[[Served], None] | None = None,
    **options: Any,
) -> None:
    """Serve until Ctrl-C or SIGTERM. `options` are those of `serving`."""
    with interruptible() as stop, serving(scenario, apps, **options) as served:
        if ready:
            ready(served)
        stop.wait()


def _listen(port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise InputError(f"--port must be from 0 to {2**16 - 1}, not {port}")
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise InputError(f"port {port} {why}. Choose another with --port.") from None
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
