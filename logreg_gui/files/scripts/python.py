"""The frame of the two Python scripts, which differ only in how they find the minimum."""

import re
from collections.abc import Mapping
from importlib.resources import files

from logreg_gui.files.scripts import l1_parts
from logreg_gui.files.scripts.contents import Language
from logreg_gui.files.scripts.joint_parts import PYTHON_MAIN
from logreg_gui.files.scripts.python_parts import SOLVERS, TERMS
from logreg_gui.files.scripts.template import either
from logreg_gui.model.losses import Code

_SETUP = """\
# $title, from Logistic Lab.
$remarks

import sys  @ unicode
from math import comb  @ polynomial scaled
  @ unicode
  @ !unicode polynomial scaled
import numpy as np
@if exact sklearn
import sklearn  @ by_version
from sklearn.linear_model import LogisticRegression  @ log_loss
from sklearn.linear_model import LinearRegression  @ !log_loss !shrinks
from sklearn.linear_model import Ridge  @ !log_loss shrinks !sparse
from sklearn.linear_model import Lasso  @ !log_loss shrinks sparse
  @ by_version
VERSION = tuple(map(int, sklearn.__version__.split(".")[:2]))  @ by_version
@end


def main():
@if unicode
    if hasattr(sys.stdout, "reconfigure"):  # some consoles lack some letters
        sys.stdout.reconfigure(errors="backslashreplace")
@end
    lam = $lam  @ rows
    alpha, iterations = $alpha, $iterations  @ descent !one_vs_all
    alpha, iterations = $alpha, [$iterations]  @ descent one_vs_all
@if start
    start = np.array([  # in the data's units  @ !near
    start = np.array([  @ near
$start
    ], float)
@end
@if rows
    x, y = load_data()  @ !multiclass
    x, labels = load_data()  @ multiclass
    X, to_theta = scaled_terms(x)  @ scaled
    X = terms(x)  @ !scaled
@end
    start = np.linalg.solve(to_theta, start.T).T  # as weights on X  @ start scaled !near
    z = X @ start.T  @ near orthonormal
    X, to_theta = orthonormal(X, to_theta)  @ whiten
    X, P, to_theta = orthonormal(X, to_theta, lam)  @ balance
    start = np.linalg.lstsq(X, z, rcond=1e-6)[0].T  # in the new coordinates  @ near orthonormal
"""

_EACH_CLASSIFIER = """\
@if one_vs_all
    headings = [
$headings
    ]
    costs = []  @ rows
    for k, heading in enumerate(headings):
        y = (labels == k).astype(float)  @ rows
        theta = start[k]  @ start
@else
    heading = $heading
    theta = start[0]  @ start
@end
${pad}theta = np.zeros(X.shape[1])  @ descent !start
${pad}theta = gradient_descent(theta, $args, alpha, iterations)  @ descent !one_vs_all
${pad}theta = gradient_descent(theta, $args, alpha, iterations[k])  @ descent one_vs_all
@if exact
${pad}theta = fit($args)  @ sklearn
${pad}theta = least_squares($args)  @ !sklearn quadratic !sparse
${pad}theta = proximal_newton(np.zeros(X.shape[1]), $args)  @ !sklearn sparse
${pad}theta = newton(np.zeros(X.shape[1]), $args)  @ !sklearn newton !near
${pad}theta = newton(theta, $args)  @ near
@end
${pad}show(heading, to_theta @ theta)  @ scaled
${pad}show(heading, theta)  @ !scaled
@if rows one_vs_all
        costs.append(cost(theta, $args))
        print(f"J = {costs[-1]:.10g}\\n")
    print(f"Mean J = {np.mean(costs):.10g}")
@end
    print(f"J = {cost(theta, $args):.10g}")  @ rows !one_vs_all
"""

_MAIN = _SETUP + either("joint", PYTHON_MAIN, _EACH_CLASSIFIER) + "$lecture  @ rows\n"

_DATA = '''

def show(heading, theta):
    names = [
$names
    ]
    print(heading)
    for name, value in zip(names, theta):
        print(f"{value:17.10g}  {name}")
@if rows


def load_data():
    data = np.loadtxt(DATA.splitlines(), ndmin=2)
@if encoding
    # A category becomes a column of 0 and 1 for each level but its reference.
    x = np.hstack([
$encoding
    ])
    return x.astype(float), data[:, -1]
@else
    return data[:, :-1], data[:, -1]
@end


$legend
DATA = """
@end
'''

_END = '''\
"""  @ rows

if __name__ == "__main__":
    main()
'''


def _from_lecture(code: Code, values: Mapping[str, object]) -> str:
    """The functions of `model/lecture.py` that a fit needs, with its own loss and penalty."""
    wanted = {
        "sigmoid": "sigmoid(" in code.hypothesis,
        "cost": True,
        "gradient": values["gradient"] and not (values["sklearn"] or values["sparse"]),
        "gradient_descent": values["descent"] and not values["sparse"],
    }
    source = files("logreg_gui.model").joinpath("lecture.py").read_text("utf-8")
    source = re.sub(r"(:| ->) (Floats|float|int)\b", "", source)  # the annotations
    source = re.sub(r"\(\n +(.*)\n\)", r"(\1)", source)  # which made a signature too long
    functions = re.findall(r"^(def (\w+).*(?:\n .*)+)", source, re.MULTILINE)
    text = "".join(f"\n\n\n{function}" for function, name in functions if wanted.get(name))
    changes = {"h": code.hypothesis, "losses": code.loss, "errors": code.slope}
    changes["penalty"] = str(values["penalty"])
    if values["balance"]:
        text = text.replace("y, lam", "y, P")
        changes["penalty"] = "np.sum((P @ theta) ** 2) / (2 * m)"
        changes["shrinkage"] = "P.T @ P @ theta / m"
    elif not values["free_intercept"]:
        changes["shrinkage"] = "lam / m * theta"
    elif values["joint"]:
        changes["shrinkage"] = "lam / m * np.vstack([0 * theta[0], theta[1:]])"
    for name, expression in changes.items():
        if expression:  # the line's comment goes with it
            text = re.sub(rf"(    #.*\n)?    {name} = .*", f"    {name} = {expression}", text)
    return text[1:]


LANGUAGE = Language(
    name="python",
    lecture=_from_lecture,
    before_data=_MAIN + SOLVERS + l1_parts.PYTHON + TERMS + _DATA,
    after_data=_END,
    quote=repr,
    comment="#",
    indent="    ",
    first_index=0,
    column="data[:, [{}]]",
    row="[{}],",
    continuation="",
    lam="lam",
    but_intercept="theta[1:]",
    long_line_end="\n",
)
