"""A story keeps a table and a game side by side. Where they disagree the referee has a bug, which no evidence mends."""


def misfiled(referee):
    """The faces that the best story has in one player's pile on its table, and in another in its game."""
    if referee._umpire is None or (story := referee._umpire._beam.best).adrift is not None:
        return set()
    held = {piece.number: piece.zone for piece in story.history.cards if piece.up and piece.number}
    piled = (piece for piece in story.pieces if piece.up and piece.zone.seat and not piece.zone.spread)
    return {piece.number for piece in piled if held.get(piece.number, piece.zone) != piece.zone}
