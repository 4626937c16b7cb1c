"""The Metrics tab, for classes and for a quantity."""
