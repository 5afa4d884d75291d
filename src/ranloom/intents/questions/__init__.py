"""Answers to questions, computed or quoted from what is stored, with their sources."""

from ranloom.intents.questions.answer import Answer
from ranloom.intents.questions.asking import ask

__all__ = ["Answer", "ask"]
