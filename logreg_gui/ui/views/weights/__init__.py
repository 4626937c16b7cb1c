"""The Weights tab: the bars, and the table of coefficients."""
