"""A story keeps a table and a game side by side. Where they disagree the referee has a bug, which no evidence mends."""


def misfiled(referee):
    """The faces that the best story's game has in a player's pile, and its table in another pile or nowhere."""
    if referee._umpire is None or (story := referee._umpire._beam.best).adrift is not None:
        return set()
    held = {piece.number: piece.zone for piece in story.history.cards if piece.up and piece.number}
    piled = (piece for piece in story.pieces if piece.up and piece.zone.seat and not piece.zone.spread)
    in_play = {
        face
        for face, zone in held.items()
        if zone.seat and not (zone.spread or zone.hidden or story.history.is_spent(zone))
    }
    lost = in_play - {piece.number for piece in story.pieces}
    return lost | {piece.number for piece in piled if held.get(piece.number, piece.zone) != piece.zone}
