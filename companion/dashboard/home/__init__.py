"""The home screen. It does no work itself: it ends by naming a command to run."""
