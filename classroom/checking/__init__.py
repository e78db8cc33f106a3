"""Compare an answer, name the mistake and show the result."""
