"""Homework as people save it, and what `logreg-check` prints of it."""

import json
import re
from pathlib import Path

import pytest

from logreg_gui import check_cli
from logreg_gui.homework import checking
from logreg_gui.homework.octave.runner import find_octave
from logreg_gui.pausing import finish
from tests.homework.solutions import OCTAVE, PORT, SIGMOID, faults

COST = """def cost(theta, X, y):
    h = sigmoid(X @ theta)
    return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))
"""


@pytest.fixture
def run(capsys):
    def main(*arguments):
        try:
            status = check_cli.main(list(map(str, arguments)))
        except SystemExit as end:
            status = end.code
        return status, *capsys.readouterr()

    return main


def notebook(path, *sources):
    cells = [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in sources]
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": "# 1"}, *cells]}))
    return path


def test_the_manuals_example_is_what_is_printed(run, tmp_path):
    (path := tmp_path / "ex2.py").write_text(PORT.replace("theta[1:] **", "theta **"))
    status, text, _ = run(path)
    manual = (Path(__file__).parents[2] / "docs/checking.md").read_text("utf-8")
    assert status == 1
    assert re.search(r": wrong\n.*\n.*\n", manual)[0] in text
    assert "you add 0.625, where 0.125 is due" in text


def test_a_notebook_with_magics_a_broken_cell_and_a_name_defined_twice(run, tmp_path):
    path = notebook(
        tmp_path / "ex2.ipynb",
        "%matplotlib inline\n!pip install x\nfrom utils import *\nprint 'old'",
        "X, y = load_data('ex2.txt'\n",
        COST,
        "def cost_twice_defined(theta, X, y):\n    return cost(theta, X, y)",
        "%%time\ncost = cost(np.zeros(3), X, y)",
        COST.replace("y):", "y, lam):").replace(
            "-np.mean", "lam * (theta @ theta) / 2 / len(y) - np.mean"
        ),
        "def gradient(theta, X, y):\n    h = sigmoid(X @ theta)\n    return X.T @ (h - y) /\n",
    )
    status, text, _ = run(path, "--json")
    found = [(f["cell"], f["status"], f["mistakes"]) for f in json.loads(text)["functions"]]
    assert status == 1
    assert found == [
        (4, "right", []),
        (5, "right", []),
        (7, "wrong", ["penalises_intercept"]),
        (8, "crashed", []),
    ]
    assert "cell 8, line 3: return X.T @ (h - y) /" in text


def test_a_helper_in_another_file_is_the_cause_and_is_watched(tmp_path):
    (helpers := tmp_path / "helpers.py").write_text(SIGMOID.replace("-z", "z"))
    (path := tmp_path / "ex2.py").write_bytes(
        f"# 代价\nimport numpy as np\nfrom helpers import sigmoid\n{COST}".encode("gbk")
    )
    report = finish(checking.check([path]))
    assert faults(report) == {"sigmoid": {"sigmoid_wrong"}}
    assert set(report.files) == {path, helpers}
    assert set(tmp_path.iterdir()) == {path, helpers}


def test_statuses_other_than_wrong(checked):
    report = checked(
        PORT,
        ("p = sigmoid(X @ theta)", "p = sigmoid(X @ thetta)"),
        ("return X.T @ (h - y) / m + lam / m * shrink", "return np.zeros(theta.shape)"),
        ("np.dot(X, theta)", "np.mat(X) * theta.reshape(-1, 1)"),
    )
    assert faults(report) == {"cost": "crashed", "gradient": "unfinished", "predict": "crashed"}
    messages = {result.name: result.message for result in report.results}
    assert messages["cost"].endswith("\nhomework.py, line 9: p = sigmoid(X @ thetta)")
    assert "logreg_gui" not in messages["cost"]
    assert re.match("Its mathematics is right.*older NumPy", messages["predict"])


def test_a_mistake_is_named_in_code_for_an_older_numpy(checked):
    edit = "return loss + lam", "return float(np.ravel(-loss)) + lam"
    assert faults(checked(PORT, edit)) == {"cost": {"sign"}}


def test_what_no_mistake_gives_is_described_and_not_guessed(checked):
    report = checked(
        PORT, ("** 2", "** 4"), ("/ m + lam / m * shrink", "* 3 / m + 3 * lam / m * shrink")
    )
    assert faults(report) == {"cost": "wrong", "gradient": "wrong"}
    assert "right at λ = 0" in report.results[1].message
    assert "3 times the right value" in report.results[2].message


@pytest.mark.skipif(not find_octave(), reason="Octave is not installed")
def test_an_octave_script_is_not_run_and_its_errors_show_their_lines(tmp_path):
    broken = OCTAVE.replace("X * theta);", "X * tehta);").replace(">= 0.5", ">= ) 0.5")
    (path := tmp_path / "ex2.m").write_text(f"load('absent.txt'); exit\n{broken}\nplot(X)\n")
    report = finish(checking.check([path]))
    assert faults(report) == {"costFunctionReg": "crashed", "predict": "crashed"}
    assert report.results[1].message.endswith("ex2.m, line 8: h = sigmoid(X * tehta);")
    assert "line 22: p = " in report.results[3].message


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("empty.py", "print(1)", "No sigmoid"),
        ("a.ipynb", "[1, 2", "damaged"),
        ("a.ipynb", "[1, 2]", "damaged"),
        ("a.R", "", "Check my numbers"),
        ("absent.py", None, "does not exist"),
        ("sigmoid.m", OCTAVE, "Octave is needed"),
    ],
)
def test_nothing_to_check_is_one_line(run, tmp_path, monkeypatch, name, text, cause):
    monkeypatch.setattr(checking, "find_octave", lambda: None)
    if text is not None:
        (tmp_path / name).write_text(text)
    status, printed, error = run(tmp_path / name)
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.parametrize("line", ["x = " + "-" * 9000 + "1", "x = 1" + " + 1" * 9000], ids="-+")
def test_a_line_too_deep_for_the_parser_costs_only_itself(checked, line):
    assert [result.status for result in checked(f"{line}\n{SIGMOID}").results] == ["right"]


def test_a_template_is_unfinished_and_what_is_written_in_it_is_checked(checked):
    gap = "    ### START CODE HERE ###\n    {}\n    ### END CODE HERE ###\n"
    report = checked(
        f"""import numpy as np
def sigmoid(z):
{gap.format("")}    return g
def compute_cost(X, y, w, b, *unused):
{gap.format("total = None")}    return total / len(y)
def compute_cost_reg(X, y, w, b, lambda_=1):
    return compute_cost(X, y, w, b) + lambda_ / (2 * len(y)) * np.sum(w**2)
"""
    )
    assert [result.status for result in report.results] == ["unfinished", "unfinished", "right"]


def test_a_known_mistake_is_named_beside_a_part_that_none_explains(checked):
    report = checked(
        SIGMOID
        + """
def cost_and_gradient(theta, X, y, lam):
    m, h = len(y), sigmoid(X @ theta)
    J = -(y @ np.log(h) + (1 - y) @ np.log(1 - h)) / m + lam / (2 * m) * theta @ theta
    grad = X.T @ (h - y) / m
    grad[1:] += lam / m * np.sin(theta[1:])
    return J, grad
"""
    )
    assert faults(report) == {"cost_and_gradient": {"penalises_intercept"}}
    assert re.match("In the cost: θ₀.*In the gradient:.*right at λ = 0", report.results[1].message)
