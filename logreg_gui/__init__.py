"""Logistic Lab: see, touch and check logistic regression."""

__version__ = "0.1.0"
