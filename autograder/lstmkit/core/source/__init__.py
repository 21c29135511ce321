"""Reads a file without running it: its cells, statements, slice, author and written answers."""
