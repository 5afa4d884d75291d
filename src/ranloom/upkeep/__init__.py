"""Keeps models fresh: drift, retraining and continual learning."""
