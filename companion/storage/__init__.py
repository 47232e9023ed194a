"""Settings, folders, and reading and saving the files that people keep."""
