"""Simulated Jelly players."""
