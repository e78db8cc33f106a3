"""An instructor's own material: a solved notebook with its data, or a set in a Python file."""
