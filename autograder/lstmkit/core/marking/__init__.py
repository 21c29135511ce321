"""Marks a whole file: slice, replay, flag."""
