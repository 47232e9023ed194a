"""Simulated Jingle players."""
