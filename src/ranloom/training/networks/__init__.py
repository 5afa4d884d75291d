"""Network architectures. An encoder maps [batch, time, features] to [batch, width]."""

from ranloom.training.networks.encoders import RecurrentEncoder, TransformerEncoder
from ranloom.training.networks.informer import DecoderOnly, Informer
from ranloom.training.networks.revin import RevIN

__all__ = ["DecoderOnly", "Informer", "RecurrentEncoder", "RevIN", "TransformerEncoder"]
