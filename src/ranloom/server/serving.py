"""The service on a port: its console and its REST routes, behind one guard."""

import errno
import gc
import socket
import sys
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import uvicorn

from ranloom.apps.loading import AppList
from ranloom.controller.influx import influx_links
from ranloom.controller.interrupts import interruptible
from ranloom.controller.service import Service
from ranloom.controller.service.assembly import claimed
from ranloom.controller.service.choosing import chosen_source
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario
from ranloom.server.access import Access
from ranloom.server.api import make_api
from ranloom.server.console import with_console
from ranloom.server.guard import MOST_BODY_BYTES, Guard
from ranloom.store.history import KEPT_DAYS
from ranloom.upkeep.plan import Plan

HOST, PORT = "127.0.0.1", 8750
MOST_CONNECTIONS = 256
GRACE_S = 3  # for requests under way, at the end
# Longer than the 5 s of httpx, whose request would otherwise cross the closing of its connection.
KEEP_ALIVE_S = 20
SIGNAL_LOOK_S = 0.5
# The control loop gives up Python's lock at each array operation, and by default waits 5 ms for
# a busy server to hand it back.
SWITCH_S = 0.0002


class Served(NamedTuple):
    """Where a service answers, and what its user should know."""

    url: str
    notes: list[str]
    service: Service


@contextmanager
def serving(
    scenario: str | Path | Scenario | None = None,
    apps: AppList | None = None,
    *,
    host: str = HOST,
    port: int = PORT,
    names: Collection[str] = (),
    plan: Plan | None = None,
    speed: float | None = None,
    keep_days: float = KEPT_DAYS,
    influx_read: Sequence[str] = (),
    influx_write: str | None = None,
    **options: Any,
) -> Iterator[Served]:
    """Serve on other threads for the length of the block. Port 0 is any that is free.

    Apps run on a scenario's twin, or on what `options` name: see `chosen_source`. `names` are
    more that the server answers to.
    """
    access = Access(host, names)
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        stack.enter_context(claimed())
        source, loaded, notes = stack.enter_context(chosen_source(scenario, apps, **options))
        running = Service.running(source, loaded, plan or Plan(), speed, keep_days)
        service = stack.enter_context(running)
        if influx_read or influx_write:
            links = influx_links(service, influx_read, influx_write)
            service.extras["influxdb"] = stack.enter_context(links)
        config = uvicorn.Config(
            Guard(with_console(make_api(service)), access),
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws_max_size=MOST_BODY_BYTES,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_keep_alive=KEEP_ALIVE_S,
            timeout_graceful_shutdown=GRACE_S,
        )
        server = uvicorn.Server(config)
        # A full collection would walk all that the libraries have made, and stall every thread.
        gc.freeze()
        stack.callback(gc.unfreeze)
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_S)
        thread = threading.Thread(target=server.run, args=([listener],), name="rest")
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        stack.callback(service.stop.set)  # which ends the streams of reports
        yield Served(_url(listener), notes + service.streams.upkeep.notes, service)


def serve(
    scenario: str | Path | Scenario | None = None,
    apps: AppList | None = None,
    *,
    ready: Callable[[Served], None] | None = None,
    **options: Any,
) -> None:
    """Serve until Ctrl-C or SIGTERM. `options` are those of `serving`."""
    with interruptible() as stop, serving(scenario, apps, **options) as served:
        if ready and not stop.is_set():
            ready(served)
        # A signal that another thread receives does not wake this one, which has to handle it.
        while not stop.wait(SIGNAL_LOOK_S):
            pass


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise InputError(f"--port must be from 0 to {2**16 - 1}, not {port}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use. Choose another with --port.") from None
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": HOST, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
