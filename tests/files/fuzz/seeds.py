"""Trying seed after seed. LOGREG_FUZZ=100 tries 100 times as many."""

import os
from random import Random

from logreg_gui.limits import InputError

TIMES = int(os.environ.get("LOGREG_FUZZ", "1"))


def refusals_of(attempt, count, *arguments):
    """Each attempt gives a result or one plain line, and some give a result."""
    refusals = []
    for seed in range(count * TIMES):
        try:
            attempt(Random(seed), *arguments)
        except InputError as error:
            refusals.append(str(error))
        except BaseException as error:
            error.add_note(f"The seed is {seed}.")
            raise
    assert [text for text in refusals if len(text.splitlines()) != 1] == []
    assert len(refusals) < count * TIMES
    return refusals


def written(path, data):
    path.write_bytes(data)
    return path
