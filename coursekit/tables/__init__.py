"""`read_table`: a table from a file as people really save it."""
