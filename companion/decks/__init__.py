"""Deck files, and teaching a box."""
