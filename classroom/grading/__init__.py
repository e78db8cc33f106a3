"""Run one submission in a process of its own, and mark it."""
