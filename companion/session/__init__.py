"""One sitting at the table: frames and key presses in, events out."""
