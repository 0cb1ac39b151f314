"""Measurements of speed, strength, balance and soundness. Run `python -m benchmarks`."""
