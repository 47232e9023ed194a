"""Jelly's table, as the referee needs to know it. `model` is the place to start."""
