"""Decks: which card each sticker number is."""
