"""The compiled kernel. `step.py` is the block diagram; each other stage has a file."""
