"""What a game is, and what is said of one. Knows no particular game."""
