"""The rules of Jelly Fish Toast & Jam. `rulebook` is the place to start."""
