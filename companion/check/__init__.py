"""`companion check`: how well the camera sees the table, and what to change."""
