"""Reading a Jingle table. Each watcher sees what was done in one part of it, and `turns` works out by whom."""
