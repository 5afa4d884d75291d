"""A first app: raise a slice's quota while its packets are slow, and give it back afterwards.

ranloom compare testbed --apps examples/guard_urllc.py:GuardUrllc --set traffic.load=1.5
"""

from ranloom import App, Control, Quota


class GuardUrllc(App):
    period_s = 0.1
    reads = ("cell_slice.delay_p99_ms",)
    writes = ("quota",)

    def start(self):
        # The slice with the tightest deadline is the one to guard.
        self.slice = min(self.layout.slices, key=lambda entry: entry.deadline_ms or 1e9)
        self.percent = {cell.id: 0 for cell in self.layout.cells}

    def step(self, report):
        delays_ms = report.cell_slice.by_id("delay_p99_ms")
        quotas = {}
        for cell, before in self.percent.items():
            # With no packet delivered the delay is NaN, which compares as not slow.
            slow = delays_ms[f"{cell}/{self.slice.id}"] > 0.5 * self.slice.deadline_ms
            self.percent[cell] = min(before + 20, 80) if slow else max(before - 1, 0)
            if self.percent[cell] != before:
                quotas[cell, self.slice.id] = Quota(min_percent=self.percent[cell])
        return Control(quota=quotas, reason="following the slice's slowest packets")
