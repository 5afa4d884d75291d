"""Times the product. `python -m benchmarks --help` says how."""
