"""Bringing a table in, with its preview."""
