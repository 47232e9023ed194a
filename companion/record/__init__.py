"""The record of a game: an append-only file from which everything else is folded."""
