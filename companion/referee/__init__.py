"""From evidence to moves: explain first, then judge."""
