"""A control app whose model is one number, and recipes that set it well or badly."""

from ranloom import Card, Control, Draft, Quota, TrainedApp


def share(percent):
    return Draft(Card(kind="share"), {"percent.txt": str(percent).encode()})


def generous(request, job):
    """Give URLLC a little more than its load on the twin needs."""
    assert request.start.read("percent.txt") == b"20"
    rate_mbps = request.scenario.ues["robot-1"].downlink["urllc"].rate_mbps
    return share(min(round(10 * rate_mbps), 100))


def mean(request, job):
    return share(5)


class Capped(TrainedApp):
    """Caps the slice urllc at its model's share of the PRBs."""

    name, model_kind, writes = "capped", "share", ("quota",)
    recipe = f"{__name__}:generous"

    def use(self, model):
        self.percent = float(model.read("percent.txt"))

    def step(self, report):
        return Control(quota={("gnb", "urllc"): Quota(self.percent, self.percent)})
