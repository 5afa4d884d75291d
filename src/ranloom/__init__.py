"""ranloom."""
