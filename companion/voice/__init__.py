"""Speaking: what is worth saying, and the system's program that says it."""
