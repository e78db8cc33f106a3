"""The theme and its font, tree pictures and the slider mechanism."""
