"""One module for each control app."""
