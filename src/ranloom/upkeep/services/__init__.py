"""Continual service learning: a flow classifier that takes on new services and keeps the old."""

from ranloom.upkeep.services.tasks import learn_services, predict_services

__all__ = ["learn_services", "predict_services"]
