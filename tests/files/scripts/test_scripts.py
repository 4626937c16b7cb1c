import inspect
import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_gui.arguments import Parser, given_settings, table_request
from logreg_gui.experiment.data.dataset import Input, Source, make_dataset
from logreg_gui.experiment.data.edits import add_points, swap_positive
from logreg_gui.experiment.examples import empty_canvas
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.runs.training import train
from logreg_gui.files.opening import open_experiment
from logreg_gui.files.scripts.languages import SCRIPTS
from logreg_gui.model import InputError, lecture
from logreg_gui.model.losses import Code


def experiment(X, y, classes=("no", "yes"), inputs=None, target="t", **settings):
    X = np.array(X, float).reshape(len(y), -1)
    inputs = inputs or tuple(Input(f"x{j + 1}") for j in range(X.shape[1]))
    return Experiment(
        make_dataset(inputs, X, target, y, classes, Source("a")), Settings(**settings)
    )


def mixed(classes=2, rows=120, offset=3, **settings):
    """A category between two numbers."""
    random = np.random.default_rng(1)
    a, b, noise = random.normal(size=(3, rows))
    group = random.integers(3, size=rows)
    z = a + b**2 / 2 + group / 2 + 1.5 * noise
    y = np.digitize(z, np.quantile(z, np.arange(1, classes) / classes)) if classes else z
    inputs = (Input("a"), Input("group", ("p", "q", "r")), Input("b"))
    return experiment(np.c_[a + offset, group, b / 2], y, "uvw"[:classes], inputs, **settings)


def set_a(**settings):
    return experiment([1, 2, 3, 4], [0, 1, 0, 1], **settings)


def set_b(**settings):
    X = [[0.5, 1.5], [1, 1], [1.5, 0.5], [3, 0.5], [2, 2], [1, 2.5]]
    return experiment(X, [0, 0, 0, 1, 1, 1], **settings)


def edited():
    before = mixed(held_out=0.3, lam=0.1)
    drawn = add_points(before.dataset, np.array([[1 / 3, 1, np.pi]]), np.array([0.0]))
    return before.with_dataset(swap_positive(drawn))


def repeated_column(**settings):
    x = np.arange(8.0)
    return experiment(np.c_[x, 2 * x, np.full(8, 0.1)], [0, 1, 0, 0, 1, 1, 0, 1], **settings)


START = {(): 0.5, (0,): -0.25, (0, 3): 0.125}
EXACT = {
    "plain": mixed(),
    "reference": mixed(reference=((1, 2),)),
    "interactions": mixed(interactions=((0, 1), (0, 2)), reference=((1, 1),)),
    "penalised interactions": mixed(interactions=((0, 1, 2),), degree=2, lam=2),
    "raw interactions": mixed(interactions=((1, 2),), lam=2, scale=False),
    "interactions with switches": mixed(
        interactions=((0, 1), (1, 2)), terms_off=frozenset({(0,)}), inputs_off=frozenset({2}), lam=1
    ),
    "scaled penalty": mixed(degree=3, lam=2),
    "raw penalty": mixed(degree=2, lam=2, scale=False),
    "raw penalty far from zero": mixed(degree=3, lam=1, scale=False, offset=100),
    "penalised intercept": mixed(lam=5, penalise_intercept=True),
    "term off": mixed(degree=3, lam=1, terms_off=frozenset({(0,), (2,), (3, 3)})),
    "input off": mixed(degree=2, lam=1, inputs_off=frozenset({0})),
    "all inputs off": mixed(0, model="linear", lam=9, inputs_off=frozenset({0, 1, 2})),
    "one-vs-all": mixed(3, degree=2, lam=0.5, held_out=0.25),
    "drawn, swapped and held out": edited(),
    "ridge": mixed(0, model="linear", degree=4, lam=3),
    "linear on classes": mixed(3, model="linear", scale=False),
    "underdetermined": repeated_column(),
    "underdetermined, raw": repeated_column(scale=False),
    "constant column": repeated_column(degree=2, lam=1),
    "by hand": mixed(degree=2, lam=1, by_hand=True).with_start(1, START),
    "by hand, raw": mixed(3, degree=2, lam=1, scale=False, by_hand=True).with_start(2, START),
    "L1": mixed(degree=2, lam=3, penalty="l1"),
    "L1, raw": mixed(degree=2, lam=3, penalty="l1", scale=False),
    "L1, one-vs-all": mixed(3, lam=4, penalty="l1", held_out=0.25),
    "L1 on the intercept": mixed(lam=3, penalty="l1", penalise_intercept=True),
    "L1 on nothing": mixed(lam=3, penalty="l1", inputs_off=frozenset({0, 1, 2})),
    "L1 drops all": mixed(0, model="linear", lam=1e5, penalty="l1", penalise_intercept=True),
    "L1 without lambda": mixed(penalty="l1"),
    "L1 by hand": mixed(degree=2, lam=1, penalty="l1", by_hand=True).with_start(1, START),
    "lasso": mixed(0, model="linear", degree=3, lam=10, penalty="l1"),
    "lasso, raw": mixed(0, model="linear", degree=2, lam=10, penalty="l1", scale=False),
    "softmax": mixed(3, model="softmax"),
    "softmax, penalised": mixed(3, model="softmax", degree=2, lam=0.5, held_out=0.25),
    "softmax, raw": mixed(3, model="softmax", lam=5, scale=False, penalise_intercept=True),
    "softmax far from zero": mixed(3, model="softmax", degree=3, lam=1, scale=False, offset=100),
    "softmax, underdetermined": experiment(
        np.c_[np.arange(9), 2 * np.arange(9)], [0, 1, 2, 0, 2, 1, 1, 0, 2], "uvw", model="softmax"
    ),
    "softmax by hand": mixed(3, model="softmax", degree=2, lam=1, by_hand=True).with_start(
        2, START
    ),
    "too many rows for a matrix literal": mixed(rows=6000),
}
NOT_FOR_SKLEARN = {
    "descent": mixed(3, degree=2, lam=1, optimizer="gd", max_iterations=30),
    "descent from a start": mixed(degree=2, optimizer="gd", max_iterations=9).with_start(1, START),
    "L1 descent": mixed(3, degree=2, lam=5, penalty="l1", optimizer="gd", max_iterations=30),
    "softmax descent": mixed(
        3, model="softmax", degree=2, lam=1, optimizer="gd", max_iterations=30
    ).with_start(1, START),
    "raw descent": mixed(0, model="linear", scale=False, optimizer="gd", alpha=0.01),
    "squared": mixed(model="logistic-squared", degree=2, lam=0.1),
    "squared, far from zero": mixed(model="logistic-squared", lam=1, scale=False, offset=2000),
    "squared descent": mixed(model="logistic-squared", optimizer="gd", max_iterations=50),
    "diverged": set_b(optimizer="gd", alpha=0.1, lam=1000, scale=False),
}


@pytest.mark.parametrize("case", [*EXACT, *NOT_FOR_SKLEARN])
def test_a_script_repeats_the_fit(repeat, language, case):
    run = train((EXACT | NOT_FOR_SKLEARN)[case])
    if language == "sklearn" and not run.fit.family.convex:
        with pytest.raises(InputError, match=r"one of these: Python \(NumPy\), Octave"):
            SCRIPTS[language].write(run)
    elif language == "sklearn" and case not in EXACT:
        printed = repeat(run)
        assert (printed.costs <= run.fit.costs[:, -1] * (1 + 1e-9)).all()
        assert run.fit.status == "converged" or "differ" in printed.script
    else:
        printed = repeat(run)
        assert_allclose(printed.theta, run.fit.theta.ravel(), rtol=1e-6, atol=1e-9)
        costs = run.fit.costs[:, -1]
        assert_allclose(printed.costs, costs[:1] if run.fit.family.joint else costs, rtol=1e-8)


def test_l1_on_terms_that_are_much_alike(repeat, language):
    run = train(mixed(0, model="linear", degree=4, lam=0.01, penalty="l1", scale=False, offset=20))
    if language == "sklearn":
        with pytest.raises(InputError, match="Choose the NumPy or the Octave script"):
            list(SCRIPTS[language].write(run))
    else:
        assert_allclose(repeat(run).theta, run.fit.theta, rtol=1e-5)


def test_the_table_lines_up_whatever_the_width_of_the_names(repeat):
    inputs = Input("年龄"), Input("blood pressure")
    printed = repeat(train(experiment([[1, 2], [2, 1], [3, 5]], [0, 1, 0], inputs=inputs, lam=1)))
    lines = printed.text.splitlines()[1:-1]
    assert [line[19:] for line in lines[1:]] == ["年龄", "blood pressure"]
    assert [float(line[:17]) for line in lines] == list(printed.theta)


def test_the_published_answers_come_out(repeat, language, reference_data):
    cases = json.loads((reference_data / "expected.json").read_text("utf-8"))
    parser = Parser("", "")
    parser.add_argument("file")
    for case in cases:
        arguments = parser.parse_args([str(reference_data / case["file"]), *case["options"]])
        printed = repeat(
            train(open_experiment(table_request(arguments), given_settings(arguments)))
        )
        if case["status"] == "separable":
            assert "separable" in printed.script
            continue
        lines = printed.text.splitlines()[1:-1]
        theta = {name: float(x) for x, name in (line.split(maxsplit=1) for line in lines)}
        digits = 7 if case["name"].startswith("nist") else 6
        assert theta == pytest.approx(case["theta"], rel=10**-digits, abs=0), case["name"]
        assert printed.costs[0] == pytest.approx(case["cost"], rel=1e-8, abs=1e-15), case["name"]


@pytest.mark.parametrize("scale", [True, False])
def test_years_at_degree_six_keep_their_digits(repeat, scale):
    years = np.arange(2000, 2011)
    run = train(experiment(years, np.sin(years - 2000), (), model="linear", degree=6, scale=scale))
    assert np.sqrt(2 * repeat(run).costs[0]) == pytest.approx(0.026889, abs=5e-7)


@pytest.mark.parametrize("language", ["numpy", "octave"], indirect=True)
def test_the_start_decides_which_minimum_of_squared_error_is_found(repeat):
    x, y = [1, 2, 3, 4, 5, 6, 7, 8, 30], [0, 0, 0, 1, 0, 1, 1, 1, 0]
    from_zero = experiment(x, y, model="logistic-squared", scale=False)
    for start, cost in (({}, 0.12208), ({(): -4, (0,): 1}, 0.10289)):
        printed = repeat(train(from_zero.with_start(1, start)))
        assert printed.costs[0] == pytest.approx(cost, abs=5e-6)


@pytest.mark.parametrize("language", ["octave"], indirect=True)
@pytest.mark.parametrize("case", ["descent", "raw penalty far from zero", "ridge"])
def test_octave_keeps_a_students_functions_and_ours_apart(repeat, octave, tmp_path, case):
    alone = repeat(train((EXACT | NOT_FOR_SKLEARN)[case]))
    ours = re.findall(r"^function (?:.* = )?(\w+)\(", alone.script, re.M)
    files = {"sigmoid", "costFunction", "gradientDescent", *(n.split("_")[-1] for n in ours)}
    files -= {"main", "show"}  # these two are in the workspace
    for name in files:
        (tmp_path / f"{name}.m").write_text(f"function r = {name}(varargin)\n r = 7;\nend\n")
    (tmp_path / "fit.m").write_text(alone.script, "utf-8")
    session = [
        "function r = show(varargin), r = 7; end",
        "main = 7; fit; fit",
        "assert(who(), {'main'}); assert(show(), 7); clear",
        *(f"assert({name}(), 7)" for name in files),
        *(f"assert(exist('{name}'), 0)" for name in ours),
    ]
    assert octave("--eval", "\n".join(session)) == 2 * alone.text


@pytest.mark.parametrize("language", ["octave"], indirect=True)
def test_an_octave_script_that_fails_leaves_no_function_behind(language, octave, tmp_path):
    script = "".join(SCRIPTS[language].write(train(set_a())))
    (tmp_path / "fit.m").write_text(script.replace("  m = length(y);", "  error('a slip');"))
    ours = re.findall(r"^function (?:.* = )?(\w+)\(", script, re.M)
    session = "try, fit; catch e, disp(e.message); end;"
    session += "".join(f"assert(exist('{name}'), 0);" for name in ours)
    assert octave("--eval", session) == "a slip\n"


def test_separable_classes_are_said_to_be_so_and_the_script_ends(repeat):
    printed = repeat(train(set_b()))
    assert "separable" in printed.script
    assert printed.costs[0] < 1e-5


def test_weights_by_hand_need_no_points(repeat):
    by_hand = empty_canvas().with_settings(by_hand=True).with_start(1, {(): -3, (1,): 2})
    printed = repeat(train(by_hand))
    assert (printed.theta.tolist(), printed.costs.size) == ([-3, 0, 2], 0)


def test_without_a_fit_there_is_no_script():
    with pytest.raises(InputError, match="no points yet"):
        SCRIPTS["numpy"].write(train(empty_canvas()))


def test_scikit_learn_is_not_given_a_penalty_that_it_would_distort():
    run = train(experiment(1e3 * np.arange(6), np.arange(6) // 3, degree=3, lam=1, scale=False))
    with pytest.raises(InputError, match="NumPy or the Octave"):
        list(SCRIPTS["sklearn"].write(run))


def test_a_plain_fit_has_a_plain_script():
    script = "".join(SCRIPTS["numpy"].write(train(set_a(scale=False, optimizer="gd", alpha=0.1))))
    functions = [line[4:].split("(")[0] for line in script.splitlines() if line[:4] == "def "]
    assert " ".join(functions) == "main sigmoid cost gradient gradient_descent terms show load_data"
    assert script.isascii()


def test_the_numpy_script_is_the_lecture():
    script = "".join(SCRIPTS["numpy"].write(train(set_a(lam=1, optimizer="gd"))))
    for function in (lecture.sigmoid, lecture.cost, lecture.gradient, lecture.gradient_descent):
        body = inspect.getsource(function).split(":\n", 1)[1]
        assert body.replace(": Floats", "") in script


@pytest.mark.parametrize("language", ["numpy", "octave"], indirect=True)
@pytest.mark.parametrize("optimizer", ["auto", "gd"])
def test_a_family_that_gives_its_code_has_scripts(repeat, probit, optimizer):
    erfc = "np.vectorize(__import__('math').erfc)"
    slope = "(h - y) * np.exp(-z * z / 2) / 2.5066282746310002 / (h * (1 - h))"
    python = Code(
        f"{erfc}(-z / 2**0.5) / 2",
        f"-np.log({erfc}((1 - 2 * y) * z / 2**0.5) / 2)",
        slope,
        f"{slope} * ({slope} - z)",
    )
    in_octave = {erfc: "erfc", "np.": "", "**": "^", " * ": " .* ", " / ": " ./ "}
    octave = (reduce(lambda s, pair: s.replace(*pair), in_octave.items(), line) for line in python)
    probit.code = {"python": python, "octave": Code(*octave)}
    run = train(mixed(model="probit", lam=1, optimizer=optimizer, max_iterations=20))
    printed = repeat(run)
    assert_allclose(printed.theta, run.fit.theta, rtol=1e-6)
    assert_allclose(printed.costs, run.fit.cost, rtol=1e-8)
    assert "sigmoid" not in printed.script


def test_the_data_is_exact_to_the_last_bit():
    X = np.random.default_rng(0).normal(size=(50, 2)) * [1e-30, 1e30]
    X[:3, 0] = 5e-324, 1e16, -10.0
    run, names = train(experiment(X, np.arange(50) % 2, lam=1)), {}
    exec("".join(SCRIPTS["numpy"].write(run)), names)
    assert np.array_equal(names["load_data"]()[0], X)


NAMES = ('it\'s "x" \\', "a\nb\r%}", "100%d {x} $lam  @ rows", '密度 é """ \u2028\x01f')


def oddly_named(classes):
    plain = mixed(classes, degree=2, lam=1)
    inputs = (Input(NAMES[0]), Input(NAMES[1], NAMES[1:]), Input(NAMES[2]))
    labels = tuple(
        replace(c, name=n)
        for c, n in zip(plain.dataset.classes, NAMES[::2] + NAMES[3:], strict=False)
    )
    odd = replace(plain.dataset, inputs=inputs, classes=labels, target=NAMES[3])
    return train(Experiment(replace(odd, source=Source(NAMES[1])), plain.settings))


@pytest.mark.parametrize("classes", [2, 3])
def test_names_stay_text(repeat, classes):
    run = oddly_named(classes)
    printed = repeat(run)
    assert f"y = 1 where {NAMES[3]} is {NAMES[2]}\n" in printed.text
    assert f"{NAMES[0]}*{NAMES[2]}" in printed.text
    assert f"a\nb\n%}}={NAMES[3]}" in printed.text.replace("\r", "\n")
    assert_allclose(printed.costs, run.fit.costs[:, -1], rtol=1e-8)


def test_a_console_without_the_letters_still_gets_the_numbers(tmp_path):
    run, path = oddly_named(2), tmp_path / "fit.py"
    path.write_bytes("".join(SCRIPTS["numpy"].write(run)).encode())
    printed = subprocess.check_output(
        [sys.executable, path], env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert float(printed.split()[-1]) == pytest.approx(run.fit.cost)
