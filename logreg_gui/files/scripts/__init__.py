"""Scripts that repeat a fit without this program."""
