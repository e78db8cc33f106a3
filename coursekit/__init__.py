"""Machinery under `helpers`. It knows no lesson, and no learner needs to read it."""
