"""What run.py does. Standard library only, since it runs before anything is installed."""

import sys


class SetupError(Exception):
    """Setting up cannot go on. The message says why, and what to do."""


def say(message: str, end: str = "\n") -> None:
    """Report on standard error: standard output belongs to the program being launched."""
    print(message, end=end, file=sys.stderr, flush=True)
