"""Runs answers: the protocol, the worker's side of it, and the sessions that call them."""
