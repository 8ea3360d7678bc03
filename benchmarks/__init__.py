"""Measurements against a baseline in the same run. Run one with `python -m benchmarks.NAME`."""
