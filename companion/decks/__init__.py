"""Decks: which card each sticker number is."""

from companion.contracts.box import Box
from companion.contracts.deck import Deck
from companion.games import Game


def box_of(game: Game) -> Box:
    box: Box = game.part("deck")
    return box


def builtin_deck(game: Game) -> Deck:
    return box_of(game).builtin
