"""Jingle's table model: what carrying a card means, for the referee."""
