"""Homework that a teacher sets: the handout, and the marking of what comes back. No Qt."""
