"""The recipes of the app `multiservice`: its forecaster, and its planners."""
