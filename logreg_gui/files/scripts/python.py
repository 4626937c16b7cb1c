"""The frame of the two Python scripts, which differ only in how they find the minimum."""

from logreg_gui.files.scripts.contents import Language
from logreg_gui.files.scripts.python_parts import SOLVERS, TERMS

_MAIN = """\
# $title, from Logistic Lab.
$remarks

import sys  @ unicode
from math import comb  @ polynomial scaled
  @ unicode
  @ !unicode polynomial scaled
import numpy as np
@if exact sklearn
from sklearn.linear_model import LogisticRegression  @ logistic
from sklearn.linear_model import LinearRegression  @ !logistic !shrinks
from sklearn.linear_model import Ridge  @ !logistic shrinks
@end


def main():
@if unicode
    if hasattr(sys.stdout, "reconfigure"):  # some consoles lack some letters
        sys.stdout.reconfigure(errors="backslashreplace")
@end
    lam = $lam  @ lam rows
    alpha, iterations = $alpha, $iterations  @ descent !one_vs_all
    alpha, iterations = $alpha, [$iterations]  @ descent one_vs_all
@if start
    start = np.array([  # in the data's units  @ !near
    start = np.array([  @ near
$start
    ], float)
@end
@if rows
    x, y = load_data()  @ !one_vs_all
    x, labels = load_data()  @ one_vs_all
    X, to_theta = scaled_terms(x)  @ scaled
    X = terms(x)  @ !scaled
@end
    start = np.linalg.solve(to_theta, start.T).T  # as weights on X  @ start scaled !near
    z = X @ start.T  @ near orthonormal
    X, to_theta = orthonormal(X, to_theta)  @ whiten
    X, P, to_theta = orthonormal(X, to_theta, lam)  @ balance
    start = np.linalg.lstsq(X, z, rcond=1e-6)[0].T  # in the new coordinates  @ near orthonormal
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
${pad}theta = least_squares($args)  @ !sklearn !logistic
${pad}theta = newton(np.zeros(X.shape[1]), $args)  @ !sklearn log_loss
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
@if rows logistic


def sigmoid(z):
    return 1 / (1 + np.exp(-np.maximum(z, -700)))  # the limit keeps exp finite
@end
@if rows


def cost(theta, $args):
    m = len(y)
@if log_loss
    z = X @ theta
    # -y log(h) - (1 - y) log(1 - h) for h = sigmoid(z), in a form that is never infinite
    J = np.sum(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)) / m
@else
    h = sigmoid(X @ theta)  @ logistic
    h = X @ theta  @ !logistic
    J = np.sum((h - y) ** 2) / (2 * m)
@end
    return J + lam / (2 * m) * np.sum(theta[1:] ** 2)  @ plain_penalty free_intercept
    return J + lam / (2 * m) * np.sum(theta**2)  @ plain_penalty !free_intercept
    return J + np.sum((P @ theta) ** 2) / (2 * m)  @ balance
    return J  @ !lam
@end
"""

_DATA = '''

def show(heading, theta):
    names = [
$names
    ]
    print(heading)
    for name, value in zip(names, theta):
        print(f"  {name:<$width} {value:17.10g}")
@if rows


def load_data():
    data = np.loadtxt(DATA.splitlines(), ndmin=2)
@if encoding
    # A category becomes a column of 0 and 1 for each level but the first.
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

LANGUAGE = Language(
    before_data=_MAIN + SOLVERS + TERMS + _DATA,
    after_data=_END,
    quote=repr,
    comment="#",
    indent="    ",
    first_index=0,
    column="data[:, [{}]]",
    row="[{}],",
    continuation="",
    lam="lam",
    long_line_end="\n",
)
