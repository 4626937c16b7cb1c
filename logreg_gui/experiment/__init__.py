"""Data and settings as one immutable value, its edits, and what training it gives. No Qt."""
