"""Collect submissions, keep their marks and what the instructor types, and write the results."""
