"""A module for each topic. Its `topic` holds its rows of the main table, and its own tables."""
