"""The rules of Jingle Bell Run. `rulebook` is the place to start."""
