"""The screens for looking after a box of cards: teaching, renaming, checking, and replacing a sticker."""
