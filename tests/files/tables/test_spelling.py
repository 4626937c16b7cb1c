import math

import pytest

from logreg_gui.files.tables.spelling import read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("3504.", 3504),
        (".5", 0.5),
        ("+1e-3", 0.001),
        ("1,5E+03", 1500),
        ("0,125", 0.125),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1.234.567", 1234567),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("7.1%", 0.071),
        ("−2", -2),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("-$1,200.50", -1200.5),
        ("3,50 €", 3.5),
    ],
)
@pytest.mark.parametrize("decimal", ".,")
def test_numbers_with_one_reading(text, number, decimal):
    assert read_number(text, decimal) == number


@pytest.mark.parametrize("text", ["", "-", "1_0", "10²", "1 2", "1.2.3", "3+", "<5", "1-2", "(1"])
def test_what_is_not_a_number(text):
    assert math.isnan(read_number(text))


@pytest.mark.parametrize(
    ("text", "column", "is_noted"),
    [
        ('x,y\n"1,234",0\n"2,500.5",1\n', [1234, 2500.5], False),
        ('x,y\n"1,234",0\n980,1\n', [1234, 980], True),
        ("x;y\n1,234;0\n2,5;1\n", [1.234, 2.5], False),
        ("x;y\n1,234;0\n980;1\n", [1.234, 980], True),
        ("x;z;y\n1.234;2,5;0\n980;3,5;1\n", [1234, 980], True),
        ("x;z;y\n1.234;2,5;0\n9.8;3,5;1\n", [1.234, 9.8], False),
        ("x;y\n1.234;0\n980;1\n", [1.234, 980], True),
        ("x,y\n1.234,0\n980,1\n", [1.234, 980], False),
        ("x,y\n50%,0\n7.1%,1\n", [0.5, 0.071], True),
    ],
)
def test_a_doubtful_mark_follows_its_column_then_its_file(read, text, column, is_noted):
    data = read(text)
    assert data.X[:, 0].tolist() == column
    assert bool(data.source.notes) == is_noted
