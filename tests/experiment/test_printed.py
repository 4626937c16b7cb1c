"""θ as programs print it. NumPy prints its own; Octave's and MATLAB's follow their manuals."""

import numpy as np
import pytest

from logreg_gui.experiment.text.printed import as_list, parse_printed
from logreg_gui.limits import InputError

THETA = [-25.161, 0.206, 1200.0]


@pytest.mark.parametrize(
    "text",
    [
        "-25.161 0.206 1200",
        "-25.161,0.206,1200",
        "theta = [−25.161; .206; 1.2e3];",
        "theta = [-25.161, ...\n 0.206, 1200];",
        "Out[7]: array([-25.161, 0.206, 1200.], dtype=float32)",
        "tensor([-25.161, 0.206, 1200.], grad_fn=<SubBackward0>)",
        ">> theta\ntheta =\n\n   -25.161\n     0.206\n  1200.000\n",
        "ans =\n\n Columns 1 and 2:\n\n  -2.5161e+01   2.0600e-01\n\n Column 3:\n\n   1.2000e+03",
        "theta =\n\n   1.0e+03 *\n\n  Columns 1 through 2\n\n  -0.025161  0.000206\n\n"
        "  Column 3\n\n  1.200000",
        "theta = 3×1\n -25.161\n 0.206\n 1200",
        "0     -25.161\n1       0.206\n2    1200.000\ndtype: float64",
        "-25.161\t0.206\t1200\r\n",
        "-25.161\t0.206\t1,200.00\r\n",
        "-25,161\r\n0,206\r\n1200\r\n",
        "-25,161;0,206;1.200,0",
        "-2,5161E+01\t2,06E-01\t1,2E+03",
    ],
)
def test_each_spelling_gives_the_same_numbers(text):
    assert parse_printed(text, [3]).values.tolist() == THETA


@pytest.mark.parametrize("show", [str, repr, lambda a: str(list(a)), lambda a: str(a.tolist())])
@pytest.mark.parametrize("shape", [(28,), (28, 1), (1, 28)])
@pytest.mark.parametrize("size", [1, 1e-6])
def test_what_numpy_prints_is_read(show, shape, size):
    theta = size * np.random.default_rng(1).normal(size=28)
    assert parse_printed(show(theta.reshape(shape)), [28]).values == pytest.approx(theta, rel=1e-5)


def test_the_blocks_of_a_wide_table_are_put_side_by_side():
    printed = parse_printed("Columns 1 and 2:\n 1 2\n 4 5\n\nColumn 3:\n 3\n 6\n", [6])
    assert (printed.values.tolist(), printed.rows) == ([1, 2, 3, 4, 5, 6], 2)


def test_the_count_tells_what_a_lone_comma_means():
    assert parse_printed("1,5", [1]).values.tolist() == [1.5]
    assert parse_printed("1,5", [2]).values.tolist() == [1, 5]
    assert parse_printed("0,3460 0,1614", range(1, 29)).values.tolist() == [0.346, 0.1614]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,5", "more than one way"),
        ("1,234\n5,678", "more than one way"),
        ("0.5 1,5", "more than one way"),
        (str(np.arange(2000.0)), "were not printed"),
        ("1 2 … 9", "were not printed"),
        ("w = [1 2] b = 3", "“b” is not a number"),
        ("1.2.3", "“1.2.3” is not a number"),
        ("1e99999", "not a number"),
        ("İNF", "not a number"),
        ("[]", "no number"),
        ("1 " * 600_000, "too long"),
    ],
    ids=range(11),
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_printed(text, range(1, 29))


def test_the_digits_given_are_kept():
    printed = parse_printed("1.0e+02 *\n 0.3460 0 -1.5", [3])
    assert printed.digits == [4, 0, 2]
    assert printed.units[[0, 2]] == pytest.approx([0.01, 10])


def test_a_copied_list_is_read_back_whole():
    values = [1 / 3, -2e-17, 100.0, 0.0]
    assert parse_printed(as_list(values), [4]).values.tolist() == values
