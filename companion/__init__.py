"""Table Companion: games, referee, records and screens. Internal: not an API."""
