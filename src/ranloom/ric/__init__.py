"""The control loop and its arbiter. Apps are handed in."""
