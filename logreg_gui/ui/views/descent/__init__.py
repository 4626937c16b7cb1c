"""The Descent tab: the cost map, the present step and the race."""
