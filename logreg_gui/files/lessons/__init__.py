"""Lessons written as TOML: the app's, in the resources, and a person's own."""
