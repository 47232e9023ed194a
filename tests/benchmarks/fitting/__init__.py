"""Fits the referee's chances to seeded games: `python -m tests.benchmarks.fitting --help`."""
