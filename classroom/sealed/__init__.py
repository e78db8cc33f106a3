"""Problems as a hand-out carries them: able to check an answer, and holding none."""
