"""Collect submissions, run each in a process of its own, and write the results."""
