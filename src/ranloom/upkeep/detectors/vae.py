"""Algorithm 1 of "Generative-AI for AI/ML Model Adaptive Retraining in Beyond 5G Networks"."""

from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.detectors.generated import GeneratedKs


class VaeKs(GeneratedKs):
    """Tests each window against what a VAE's decoder makes."""

    def _generate(self, windows: Floats, count: int) -> tuple[Floats, None]:
        from ranloom.training.generative import train_vae

        return train_vae(windows, self.seed).generate(count, self.seed), None
