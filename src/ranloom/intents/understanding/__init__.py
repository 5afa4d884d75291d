"""What an operator's sentence asks for, read by a small grammar that asks back when unsure."""

from ranloom.intents.understanding.grammar import understand
from ranloom.intents.understanding.result import Understood

__all__ = ["Understood", "understand"]
