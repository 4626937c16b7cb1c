"""What students paste, and the notebooks that they choose. No code is run."""

import json

import numpy as np
import pytest

from logreg_gui.experiment.examples import EXAMPLES
from logreg_gui.experiment.reports.report import report_of
from logreg_gui.experiment.runs.training import train
from logreg_gui.experiment.text.printed import as_list, parse_printed
from logreg_gui.experiment.weights import with_typed_theta
from logreg_gui.files.opening import experiment_of
from logreg_gui.homework.checking import _programs
from logreg_gui.homework.numbers.claim import parse_claim
from logreg_gui.homework.numbers.exercise import Exercise
from logreg_gui.homework.numbers.judging import judge
from logreg_gui.homework.numbers.rounding import rounding_of
from logreg_gui.homework.programs import to_check
from logreg_gui.limits import InputError
from logreg_gui.pausing import finish
from tests.files.fuzz.seeds import refusals_of, written
from tests.files.fuzz.spoiling import CELLS, spoiled_text, spoiled_tree
from tests.homework.solutions import STYLES

PIECES = [
    *(
        *"0123456789.,;e-+ \n[]()",
        "...",
        "nan",
        "inf",
        "ınf",
        "1e999",
        "1e-999",
        "0e999",
        "9" * 400,
    ),
    *("theta =", "array(", "dtype=float64)", "1.0e+03 *", "1e999 *", "Columns 1 through 2:", ">>"),
]
FORMS = [
    as_list,
    repr,
    str,
    lambda theta: repr(theta[:, None]),
    lambda theta: "theta =\n\n" + "".join(f"   {value:.4e}\n" for value in theta),
    lambda theta: "\t".join(f"{value:.5f}".replace(".", ",") for value in theta),
]
PROGRAMS = [text for style, text in STYLES.items() if style != "octave"]
LINES = [
    *("%matplotlib inline", "!ls", "%%time", "print 'a'", "np.exp?", "from . import *", "@"),
    *("from .. import cost", "import a.b as np", "from utils import *", "class A(A): pass", "'''"),
    *("a.b = lambda z: z", "a[0] = lambda: 0", "def cost(", "\tpass", "if x:", "else:", "\\", "("),
    *("sigmoid = sigmoid", "cost = 1", "del cost", "async def cost(): pass", "x = '\ud800'"),
    *("x = " + "1 + " * 5000 + "1", "x = " + "-" * 9000 + "1", "x = " + "(" * 300, "\r\r\r)"),
    *("    return 0x" + "f" * 5000, "    return " + "z + " * 600 + "z", "import " + "a" * 300),
]


def printed(random, theta):
    text = random.choice(FORMS)(theta)
    for _ in range(random.randint(0, 2)):
        start = random.randint(0, len(text))
        piece = random.choice(random.choice([PIECES, PIECES, CELLS]))
        text = text[:start] + piece + text[start + random.randint(0, 3) :]
    return text


def some_theta(random, count=3):
    return np.array([random.gauss() * 10 ** random.randint(-2, 2) for _ in range(count)])


def any_printout(random, folder):
    text = "".join(random.choices(PIECES, k=random.randint(1, 8)))
    numbers = parse_printed(random.choice([text, printed(random, some_theta(random))]), [3])
    assert len(numbers.values) == len(numbers.digits) == len(numbers.units) > 0
    assert len(numbers) % numbers.rows == 0


def pasted_theta(random, folder):
    start = experiment_of(EXAMPLES["blobs"].dataset(), {"scale": random.random() < 0.5})
    text = printed(random, some_theta(random))
    run = train(with_typed_theta(start, text, [1]))
    if run.fit:
        assert json.dumps(report_of(run), allow_nan=False)
        role = random.choice(["cost", "gradient", "descent"])
        result = printed(random, some_theta(random, 1 if role == "cost" else 3))
        claim = parse_claim(role, result, 3, random.choice(["0.1", "1e10"]), "3")
        exercise = Exercise(run.experiment, 0, run.fit.thetas_at(-1)[0])
        assert finish(judge(exercise, claim, rounding_of(parse_printed(text, [3])))).title


def notebook(random, folder):
    lines = random.choice(PROGRAMS).split("\n")
    for _ in range(random.randint(0, 2)):
        lines.insert(random.randint(0, len(lines)), random.choice(LINES))
    text = "\n".join(lines)
    text = spoiled_text(random, text) if random.random() < 0.5 else text
    cells = [{"cell_type": "code", "source": part.splitlines(True)} for part in text.split("\n\n")]
    tree = {"cells": cells, "nbformat": 4}
    forms = [json.dumps(tree), json.dumps(spoiled_tree(random, tree))]
    name, text = random.choice(
        [("a.py", text), *(("a.ipynb", f) for f in (*forms, spoiled_text(random, forms[0])))]
    )
    path, notes = written(folder / name, text.encode(errors="replace")), []
    for program in _programs([path], notes):
        assert set(to_check(program)) <= set(program.functions)
    if notes:
        raise InputError(*notes)


@pytest.mark.parametrize(
    ("attempt", "count"), [(any_printout, 1000), (pasted_theta, 15), (notebook, 100)]
)
def test_a_result_or_one_plain_line(attempt, count, tmp_path):
    assert refusals_of(attempt, count, tmp_path)


@pytest.mark.parametrize("form", FORMS)
def test_a_printed_theta_is_read_to_its_last_digit(form):
    def read_back(random):
        theta = some_theta(random, count := random.randint(1, 30))
        numbers = parse_printed(form(theta), [count])
        assert (abs(numbers.values - theta) <= numbers.units).all()

    assert refusals_of(read_back, 30) == []
