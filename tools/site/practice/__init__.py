"""Exercises that are answered on the page, and judged there by `classroom` on Pyodide."""
