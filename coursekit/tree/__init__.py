"""CART in NumPy: growing, pruning, curves, and trees put into words."""
