"""What is printed: codes, label stock and sheets. Knows no game and no camera. Internal: not an API."""
