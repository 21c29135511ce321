"""Compares what answers return with the key, and finds each one's best attempt."""
