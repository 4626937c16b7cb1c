"""Saved work: `.logreg` files. The manual's page on saving describes the format."""
