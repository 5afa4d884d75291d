"""A series whose next sample is predicted, and whose predictor is judged in shadow."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ranloom.models.card import Draft, Model
from ranloom.network.errors import InputError
from ranloom.upkeep.detectors import Alarm
from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.judging import Contest, Verdict
from ranloom.upkeep.keeper import (
    HELD,
    ONSET_DOUBT,
    Candidate,
    Change,
    Keeper,
    Steps,
    Workshop,
    explain,
)
from ranloom.upkeep.predictors import Predict, Predictor, teach
from ranloom.upkeep.stand_in import StandIn

LARGEST_VALUE = 1e15
TRAINING_S = 1.0  # of simulated time
PIECE = 32  # samples taken at once, on the clock
MARGIN = 0.05  # a smaller difference of errors decides nothing
TOLERATED = 1.25  # times the error before a change, or that of a simple rule
POOR = 3  # times the error of a simple rule
ROUNDING = 1e-3  # of the level: so small an error is no harm, even on a constant stream
MOST_JUDGED = 1024  # samples
SHADOWS = (1, 2, 4)  # a candidate that leads, but not surely, is judged again on more samples


class Prediction(NamedTuple):
    """What is expected of a sample: the value `by_model`, unless the recent mean stands in."""

    value: float
    by_model: float
    stands_in: bool


class Stream(Keeper):
    """Takes samples through `push`. `prediction` is for the next one."""

    def __init__(self, name: str, shop: Workshop, predictor: Predictor) -> None:
        super().__init__(name, shop)
        self.predictor = predictor
        self.prediction = Prediction(np.nan, np.nan, True)
        self._samples: Floats = np.zeros(0)
        self._predict: Predict | None = None
        self._faulty: Predict | None = None  # whose fault has been recorded
        self._stand_in, self._normal_from, self._begun = StandIn(), 0, False

    @property
    def normal(self) -> Floats:
        """The samples held since the last change, which `resume` takes."""
        return self._samples[max(self._normal_from - self._oldest, 0) :]

    def resume(self, rows: int, samples: Floats) -> None:
        """Carry on from an earlier process's `rows` and `normal`."""
        self.rows = self._normal_from = rows - len(samples)
        if len(samples):
            self._add(samples)

    def push(self, samples: ArrayLike) -> None:
        """Take one sample or several, in order, and take every step that they allow."""
        try:
            values = np.atleast_1d(np.asarray(samples, dtype=np.float64))
        except (TypeError, ValueError) as error:
            raise InputError(f"{self.name}: samples must be numbers: {error}") from None
        if values.ndim > 1:
            raise InputError(f"{self.name}: samples are one list, not {list(values.shape)}")
        for n in np.flatnonzero(~(np.abs(values) <= LARGEST_VALUE)):
            raise InputError(
                f"{self.name}: sample {n} is {values[n]}; it must be within ±{LARGEST_VALUE:g}"
            )
        piece = 1 if self.shop.period_s else PIECE
        for start in range(0, len(values), piece):
            self._add(values[start : start + piece])
            self.advance()

    def _add(self, values: Floats) -> None:
        self._samples = np.append(self._samples, values)
        expected = np.append(self.prediction.by_model, self._expect(self._predict, values.size, 1))
        for sample, by_model in zip(values.tolist(), expected.tolist(), strict=False):
            self._stand_in.add(sample, by_model)
        self._samples = self._samples[-HELD:]
        watches_errors = self.plan.detector == "threshold"
        self._count((values - expected[:-1] if watches_errors else values)[:, None])
        self._offer(float(expected[-1]))

    def _offer(self, by_model: float) -> None:
        stands_in = self._stand_in.serves(by_model)
        value = self._stand_in.value if stands_in else by_model
        self.prediction = Prediction(value, by_model, stands_in)

    def _raise(self, alarm: Alarm, subject: str = "") -> None:
        super()._raise(alarm)
        assert self._change is not None
        self._normal_from = self._change.first
        since = self._samples[min(self._change.first, self._change.row) - self.rows :]
        self._stand_in.alarm(since.tolist())

    @property
    def _oldest(self) -> int:
        return self.rows - len(self._samples)

    def _expect(self, predict: Predict | None, count: int, ahead: int = 0) -> Floats:
        """Return predictions of the last `count` samples, or with `ahead` up to the next one.

        They are NaN where too little came before, and where the model fails.
        """
        size, expected = self.predictor.window, np.full(count, np.nan)
        known = self._samples[: len(self._samples) - 1 + ahead][-(count + size - 1) :]
        if predict and len(known) >= size:
            windows = sliding_window_view(known, size)
            try:
                with np.errstate(all="ignore"):
                    expected[-len(windows) :] = np.reshape(predict(windows), len(windows))
            except Exception as error:
                if predict is self._predict and predict is not self._faulty:
                    self._faulty = predict
                    self.note("failed", f"the model gave no prediction: {explain(error)}")
        return np.where(np.abs(expected) <= 1e3 * LARGEST_VALUE, expected, np.nan)

    def _errors(self, predict: Predict | None, first: int) -> Floats:
        count = self.rows - max(first, self._oldest + self.predictor.window)
        return np.abs(self._expect(predict, count) - self._samples[len(self._samples) - count :])

    def _use(self, model: Model) -> None:
        self._predict = self.predictor.load(model)
        self._stand_in.alarmed = self._change is not None
        self._offer(float(self._expect(self._predict, 1, 1)[0]))

    def _begin(self) -> Steps[None]:
        needed = max(self.plan.reference, 2 * self.predictor.window)
        while len(self._samples) < needed:
            yield
        if self.model and not self._begun:
            # The stream may have changed while nobody was watching.
            self._change = self._change or Change(self._oldest, self._oldest, self._now_s())
        self._begun = True
        while self.model is None:
            reason = f"a first model, from {len(self._samples)} samples"
            self.note("training", reason)
            try:
                draft, _ = yield from self._train(self._oldest, self.rows)
                self._promote(draft, Verdict(True, reason, {}), None)
            except Exception as error:
                self.note("failed", explain(error))
                yield from self._reach(self.rows + needed)

    def _harm(self, change: Change, again: bool) -> tuple[bool, str]:
        errors = self._errors(self._predict, self.rows - self.plan.gather)
        error, new = np.nan_to_num(errors, nan=np.inf).mean(), self._samples[-len(errors) :]
        rivals = {"for the new mean or the last value": _simple_error(new)}
        end = change.first - ONSET_DOUBT
        # A noisier stream raises any model's error, so that is worth only one retraining.
        if not again and end > self._oldest + self.predictor.window:
            earlier = self._errors(self._predict, end - self.plan.watch)[: end - self.rows]
            rivals["before the change"] = np.nan_to_num(earlier, nan=np.inf).mean()
        hurt = bool(error > TOLERATED * min(rivals.values()) + ROUNDING * np.abs(new).mean())
        self._stand_in.alarmed = hurt or self._change is not None
        against = " and ".join(f"{value:.3g} {rival}" for rival, value in rivals.items())
        return hurt, f"the model's mean error is {error:.3g}, against {against}"

    def _train(self, first: int, end: int) -> Steps[tuple[Draft, Predict]]:
        """Train on the samples from row `first` up to `end`, and check that the result predicts."""
        size = self.predictor.window
        series = self._samples[max(first - size - self._oldest, 0) : end - self._oldest]
        job = self.predictor, series, self.model, self._seed()
        draft = yield from self._work(TRAINING_S, teach, *job)
        predict = self.predictor.load(Candidate.of(self.name, draft))
        tried = np.asarray(predict(series[None, -size:]))
        if tried.size != 1 or not np.isfinite(tried).all():
            raise InputError(f"the new model must give one finite number a window, not {tried}")
        return draft, predict

    def _retrain(self, change: Change) -> Steps[tuple[Draft, Verdict]]:
        # Where samples came faster than upkeep could act, the last of them are held back to judge.
        spare = self.rows - self.plan.shadow
        end = spare if spare >= self._gathered_at(change) and not self.shop.period_s else self.rows
        draft, predict = yield from self._train(change.first, end)
        self.state = "judging"
        self.note("judging", f"in shadow, on the samples from row {end}")
        for times in SHADOWS:
            yield from self._reach(end + times * self.plan.shadow)
            contest, reason = self._contest(predict, self._predict, end)
            leads = contest.new < (1 - MARGIN) * contest.old
            if contest.sure or not leads:
                break
        reason += "" if contest.sure or not leads else ", which may be chance"
        return draft, Verdict(leads and contest.sure, reason, {"shadow_error": contest.new})

    def _promote(self, draft: Draft, verdict: Verdict, change: Change | None) -> None:
        super()._promote(draft, verdict, change)
        # Beating a useless version proves little. The stand-in stays on call beside a poor one.
        error = verdict.scores.get("shadow_error") or 0.0
        if error > POOR * _simple_error(self._samples[-self.plan.shadow :]):
            self._stand_in.alarmed = True
            self._offer(self.prediction.by_model)

    def _regret(self, old: Model, since: int) -> tuple[bool, str]:
        contest, reason = self._contest(self._predict, self.predictor.load(old), since)
        return contest.sure and contest.new > (1 + MARGIN) * contest.old, reason

    def _contest(self, new: Predict | None, old: Predict | None, first: int) -> tuple[Contest, str]:
        errors = [self._errors(side, max(first, self.rows - MOST_JUDGED)) for side in (new, old)]
        contest = Contest.of(*errors)
        return contest, (
            f"on {len(errors[0])} samples that neither trained on, the new version's mean error "
            f"is {contest.new:.3g} and the old one's {contest.old:.3g}"
        )


def _simple_error(samples: Floats) -> float:
    """Return the mean error of the better of two rules: the samples' mean, and the last value."""
    return float(min(np.abs(samples - samples.mean()).mean(), np.abs(np.diff(samples)).mean()))
