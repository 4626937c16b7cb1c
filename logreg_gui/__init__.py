"""Logistic Lab: see, touch and check logistic regression."""

__version__ = "0.2.0"
