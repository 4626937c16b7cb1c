"""What to tell a person when work on a worker fails."""

import logging

from logreg_gui.model import InputError


def describe(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Lower the degree, or use fewer rows."
    logging.getLogger("logreg_gui").error("Unexpected error on a worker", exc_info=error)
    return f"This is a fault in Logistic Lab ({error!r}). Your points are untouched."
