"""Logistic Lab: see, touch and check logistic regression."""

__version__ = "0.3.0"
