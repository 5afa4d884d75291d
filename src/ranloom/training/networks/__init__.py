"""Network architectures. An encoder maps [batch, time, features] to [batch, width]."""

from ranloom.training.networks.encoders import RecurrentEncoder, TransformerEncoder
from ranloom.training.networks.revin import RevIN

__all__ = ["RecurrentEncoder", "RevIN", "TransformerEncoder"]
