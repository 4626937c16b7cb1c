"""Predictions for a second table."""
