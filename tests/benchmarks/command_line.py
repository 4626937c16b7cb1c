"""`logreg-fit` against a pandas and scikit-learn script, and each feature, as whole processes."""

import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
from scipy.ndimage import zoom
from sklearn.datasets import load_digits

from tests.benchmarks.timing import row, table, turn_about, write_moons
from tests.homework.solutions import PORT

SCRIPT = """
import sys, pandas
from sklearn.linear_model import LogisticRegression
data = pandas.read_csv(sys.argv[1])
model = LogisticRegression(C=float("inf"), solver="newton-cholesky", tol=1e-8)
print(model.fit(data[["a", "b"]], data.y).score(data[["a", "b"]], data.y))
"""
SIZES = 200, 100_000
FEATURES = {
    "A plain CSV file": "t.csv",
    "Compressed": "t.csv.gz",
    "Stata": "t.dta",
    "SPSS": "t.sav",
    "NumPy": "t.npz",
    "--labels": "inputs.csv --labels labels.csv",
    "--test": "t.csv --test t.csv.gz",
    "--counts": "counts.csv --counts n --target y",
    "--trials": "trials.csv --trials n --target y",
    "--interactions, --reference": "t.csv --interactions town*a --reference town=t5",
    "--theta": "t.csv --theta zeros",
    "An input that gives y away": "leak.csv --target y",
    "784 pixels, on 200 and 2,000 rows": "pixels.csv",
}


def run():
    _against_a_script()
    table("Each feature, as a process (ms)", "", *(f"{size:,} rows" for size in SIZES))
    columns = [_time_features(size) for size in SIZES]
    for name, *times in zip(FEATURES, *columns, strict=True):
        row(name, *times)
    table("logreg-check, as a process (ms)", "Right code", "Two mistakes")
    wrong = PORT.replace("theta[1:] ** 2", "theta ** 2").replace("(h - y) / m", "(h - y)")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("right.py").write_text(PORT)
        Path("wrong.py").write_text(wrong)
        row(_time("check_cli", "right.py"), _time("check_cli", "wrong.py", status=1))


def _time_features(size):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        _write_tables(size)
        _write_pixels(max(size // 50, SIZES[0]))
        return [_time("cli", *arguments.split(), "--json") for arguments in FEATURES.values()]


def _write_tables(size):
    random = np.random.default_rng(7)
    X = random.normal(size=(size, 4)).round(4)
    y = (X[:, 0] - X[:, 1] + random.logistic(size=size) > 0).astype(int)
    towns = random.choice([f"t{number}" for number in range(12)], size)
    data = pd.DataFrame(X, columns=list("abcd")).assign(town=towns, y=y)
    few = data[: size // 20]  # each stands for 20 rows
    tables = {
        "t.csv": data,
        "t.csv.gz": data,
        "inputs.csv": data.drop(columns="y"),
        "labels.csv": data[["y"]],
        "counts.csv": few.assign(n=20),
        "trials.csv": few.assign(n=20, y=random.binomial(20, 0.3 + 0.4 * few.y)),
        "leak.csv": data.assign(leak=y + random.random(size).round(4) / 2),
    }
    for name, each in tables.items():
        each.to_csv(name, index=False)
    data.to_stata("t.dta", write_index=False)
    pyreadstat.write_sav(data, "t.sav")
    np.savez("t.npz", X=X, y=y)


def _write_pixels(size):
    """The digits, enlarged to 28 × 28."""
    digits = load_digits()
    rows = np.arange(size) % len(digits.target)
    pixels = zoom(15 * digits.images[rows], (1, 3.5, 3.5), order=1).reshape(size, -1)
    data = pd.DataFrame(pixels.astype(int)).add_prefix("pixel")
    data.assign(label=digits.target[rows]).to_csv("pixels.csv", index=False)


def _time(program, *arguments, status=0):
    began = time.perf_counter()
    _python("-m", f"logreg_gui.{program}", *arguments, status=status)
    return f"{1000 * (time.perf_counter() - began):.0f}"


def _against_a_script():
    table("A CSV file fitted, as a process (median ms)", "Rows", "Ours", "The script", "Ratio")
    for size in (100, 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            path = write_moons(folder, size)
            contenders = [
                partial(_python, "-m", "logreg_gui.cli", path, "--json"),
                partial(_python, "-c", SCRIPT, path),
            ]
            ours, theirs = np.median(turn_about(contenders, 3), axis=1)
        row(f"{size:,}", f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}×")


def _python(*arguments, status=0):
    done = subprocess.run([sys.executable, *arguments], check=False, capture_output=True)
    assert done.returncode == status, done.stderr
