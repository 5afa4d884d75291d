"""A service whose threads are stepped by hand, in the worst order."""

from contextlib import contextmanager

from ranloom.controller.service import Service
from ranloom.controller.service.observer import Observer
from tests.intents.conftest import app, lab  # noqa: F401
from tests.server.test_rest import served
from tests.upkeep.levels import until


@contextmanager
def unobserved(monkeypatch, *arguments):
    """Yield a paused service, whose observer looks only when it is told to."""
    connect = Service._connect

    def paused(service, source, apps, pace, stack):
        pace.paused = True
        loops = connect(service, source, apps, pace, stack)
        del loops["observer"]
        return loops

    monkeypatch.setattr(Service, "_connect", paused)
    with served(*arguments, speed=20) as found:
        yield found.service


def run_a_while(service):
    service.set_pace("test", False, None)
    until(lambda: service.loop.steps and service.loop.steps[-1].report.time_s >= 3)
    service.set_pace("test", True, None)


def test_no_figures_show_a_change_that_the_audit_log_lacks(lab, app, monkeypatch):  # noqa: F811
    take = Observer._take_actions

    def overtaken(observer):
        take(observer)
        run_a_while(service)

    with unobserved(monkeypatch, lab, app("Nap")) as service:
        with monkeypatch.context() as patch:
            patch.setattr(Observer, "_take_actions", overtaken)
            service.observer.look(last=True)
        assert not service.observer.snapshots
        service.observer.look(last=True)
        assert service.observer.snapshots[-1]["cells"]["gnb-2"]["asleep"]
        assert service.history.entries(["applied"], 1)[0]["who"] == "Nap"


def test_a_conflict_that_is_listed_is_also_counted(lab, app, monkeypatch):  # noqa: F811
    with unobserved(monkeypatch, lab, [app("Nap"), app("Choke")]) as service:
        run_a_while(service)
        entries = service.history.entries
        monkeypatch.setattr(
            service.history, "entries", lambda *asked: service.observer.look() or entries(*asked)
        )
        found = service.conflicts()
    assert (list(found["overruled"]), found["latest"][0]["who"]) == (["Choke"], "Choke")
