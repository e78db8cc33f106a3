"""Make a hand-out, and apart from it the instructor's file and the answer keys."""
