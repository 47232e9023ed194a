"""Jingle Bell Run."""

from companion.games import Game

GAME = Game(id="jingle-bell-run", short="jingle", title="Jingle Bell Run", back=11, hidden_hands=True)
