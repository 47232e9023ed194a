"""Jelly Fish Toast & Jam."""

from companion.games import Game

GAME = Game(id="jelly-fish-toast-jam", short="jelly", title="Jelly Fish Toast & Jam", back=10)
