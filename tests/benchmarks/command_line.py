"""`logreg-fit` against a pandas and scikit-learn script, as whole processes."""

import subprocess
import sys
import tempfile
from functools import partial

import numpy as np

from tests.benchmarks.timing import row, table, turn_about, write_moons

SCRIPT = """
import sys, pandas
from sklearn.linear_model import LogisticRegression
data = pandas.read_csv(sys.argv[1])
model = LogisticRegression(C=float("inf"), solver="newton-cholesky", tol=1e-8)
print(model.fit(data[["a", "b"]], data.y).score(data[["a", "b"]], data.y))
"""


def run():
    table("A CSV file fitted, as a process (median ms)", "Rows", "Ours", "The script", "Ratio")
    for size in (100, 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            path = write_moons(folder, size)
            contenders = [
                partial(_python, "-m", "logreg_gui.cli", path, "--json"),
                partial(_python, "-c", SCRIPT, path),
            ]
            ours, theirs = np.median(turn_about(contenders, 5), axis=1)
        row(f"{size:,}", f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}×")


def _python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
