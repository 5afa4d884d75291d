"""What a stream predicts by while its model is in doubt: the mean of the last few samples."""

import math
from collections import deque
from statistics import fmean

MEAN_OF = 16
LEAD_FADE, PEAK_FADE = 0.8, 0.98  # per sample
SURPRISE = 3  # times the fading peak of the errors so far


class StandIn:
    """It serves during an alarm or just after a surprise, and only while it beats the model.

    A surprise is one error far beyond the usual. It may be a change that no detector can be sure
    of yet, or a lone spike. So after a spike, the next surprise has to prove itself first.
    """

    def __init__(self) -> None:
        self.alarmed = False
        self._recent: deque[float] = deque(maxlen=MEAN_OF)
        self._lead = self._peak = 0.0
        self._ahead = self._surprises_last = True
        self._seen, self._since_surprise = 0, MEAN_OF

    @property
    def value(self) -> float:
        """Its prediction."""
        return fmean(self._recent) if self._recent else math.nan

    def serves(self, by_model: float) -> bool:
        """Say whether its prediction should take the place of the model's."""
        on_call = self.alarmed or self._since_surprise < MEAN_OF
        return math.isnan(by_model) or (on_call and self._ahead)

    def add(self, sample: float, by_model: float) -> None:
        """Take a sample, and what the model had expected of it."""
        own, models = abs(self.value - sample), abs(by_model - sample)
        error = own if self.serves(by_model) else models
        if not math.isnan(models - own):
            self._lead = LEAD_FADE * self._lead + models - own
            self._ahead = self._lead >= 0
            if self._since_surprise == 0:
                self._surprises_last = own < models
        self._seen, self._since_surprise = self._seen + 1, self._since_surprise + 1
        if error > SURPRISE * self._peak and self._seen > MEAN_OF and not math.isnan(models):
            self._recent.clear()
            self._lead, self._ahead, self._since_surprise = 0.0, self._surprises_last, 0
        self._peak = max(PEAK_FADE * self._peak, error)  # which passes over NaN
        self._recent.append(sample)

    def alarm(self, since: list[float]) -> None:
        """Start afresh from the samples since a change, unless a surprise has seen to that."""
        self.alarmed = True
        if self._since_surprise >= MEAN_OF:
            self._recent, self._lead, self._ahead = deque(since, MEAN_OF), 0.0, True
