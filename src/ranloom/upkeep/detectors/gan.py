"""Algorithm 2 of "Generative-AI for AI/ML Model Adaptive Retraining in Beyond 5G Networks"."""

from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.detectors.generated import GeneratedKs, Zone


class GanKs(GeneratedKs):
    """Tests each window against what a GAN makes: once, where the paper repeats it for each sample.

    A window is in the warning zone if the discriminator gives one of its samples a score outside
    the range that it gave the reference.
    """

    def _generate(self, windows: Floats, count: int) -> tuple[Floats, Zone]:
        from ranloom.training.generative import train_gan

        gan = train_gan(windows, self.seed)
        usual = gan.scores(windows)
        # float32 sums differ in their last digit with the size of a batch.
        low, high = usual.min() - 1e-6, usual.max() + 1e-6

        def zone(samples: Floats) -> bool:
            scores = gan.scores(samples)
            return bool(scores.min() < low or scores.max() > high)

        return gan.generate(count, self.seed), zone
