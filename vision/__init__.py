"""From pictures to timed evidence about stickers. Knows no game. Internal: not an API."""
