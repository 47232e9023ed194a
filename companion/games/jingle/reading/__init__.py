"""Reading a Jingle table. Each watcher sees what happened in one part of it, and `turns` works out whose move that was."""
