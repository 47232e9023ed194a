"""A game on one page, and a game packed for a bug report."""
