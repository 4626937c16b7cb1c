"""A number counts only in the unit of the column that the fit was trained on."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest

from logreg_gui.cli import main

SIZES = (10, 20, 30, 40, 50)


@pytest.fixture
def first(table):
    """y = 2x + 1, with x and y written in the given forms."""

    def write(x="{}", y="{}"):
        rows = (f"{x.format(size)};{y.format(2 * size + 1)}\n" for size in SIZES)
        return table("x;y\n" + "".join(rows), "first.csv")

    return write


@pytest.fixture
def predict(table, tmp_path, capsys):
    """Each new row's prediction or else its reason, and all that `logreg-fit` printed."""

    def run(fitted, new, *options):
        new = table(new, "new.csv") if isinstance(new, str) else new
        out = tmp_path / "out.csv"
        assert main([*map(str, (fitted, "--new-rows", new, "--predictions", out, *options))]) == 0
        rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
        answers = [r.get("why not predicted") or round(float(r["predicted y"]), 6) for r in rows]
        return answers, "".join(capsys.readouterr())

    return run


def save(table):
    saved = Path(table).with_suffix(".logreg")
    assert main([table, "--save", str(saved)]) == 0
    return saved


def rows(*cells):
    return "x;y\n" + "".join(f"{cell};\n" for cell in cells)


def not_in(unit):
    return f"“x” is not written in “{unit}”"


NO_UNIT = "“x” has an unexpected unit"
CASES = {
    "another unit": ("{} mm", ["6 cm", "7 cm"], [not_in("mm")] * 2),
    "mostly another": ("{} mm", ["6 cm", "7 cm", "8 cm", "60 mm"], [not_in("mm")] * 3 + [121]),
    "another last": ("{} mm", ["5 mm", "6 mm", "7 mm", "6 cm"], [11, 13, 15, not_in("mm")]),
    "another first": ("{} mm", ["6 cm", "5", "6", "7"], [not_in("mm"), 11, 13, 15]),
    "one row": ("{} mm", ["60 mm"], [121]),
    "no unit beside another": ("{} mm", ["high", "60", "6 cm"], [None, 121, not_in("mm")]),
    "letter case": ("{} mW", ["6 MW", "7 MW"], [not_in("mW")] * 2),
    "spacing": ("{} bar", ["6bar", "7\xa0bar", "8  bar"], [13, 15, 17]),
    "spacing within": ("{} km/h", ["6km/h", "7 km / h", "8 m/s"], [13, 15, not_in("km/h")]),
    "two signs for micro": ("{} µg", ["6 μg", "7 mg"], [13, not_in("μg")]),
    "currency": ("${}", ["€6", "7 $", "R$8", "9"], [not_in("$"), 15, not_in("$"), 19]),
    "per cent left off": ("{}%", ["60", "0.6", "0"], [not_in("%"), not_in("%"), 1]),
    "per cent in some": ("{}%", ["60 %", "60", "5%"], [121, not_in("%"), 11]),
    "per cent added": ("{}", ["60%", "60"], [NO_UNIT, 121]),
    "unit added": ("{}", ["6 cm", "7 cm"], [NO_UNIT] * 2),
    "currency added": ("{}", ["5", "6", "7", "$8"], [11, 13, 15, NO_UNIT]),
}


@pytest.mark.parametrize("is_saved", [False, True], ids=["table", "saved"])
@pytest.mark.parametrize(("form", "cells", "expected"), CASES.values(), ids=CASES)
def test_new_rows(first, predict, form, cells, expected, is_saved):
    fitted = first(form)
    if is_saved:
        fitted = save(fitted)
    expected = [each or "“x” is not a number" for each in expected]
    assert predict(fitted, rows(*cells))[0] == expected


@pytest.mark.parametrize("header", ["x\n", ""])
@pytest.mark.parametrize("unit", ["mm", "bar", "%"])
def test_a_lone_column_is_not_split_before_its_unit(first, predict, header, unit):
    answers, _ = predict(first("{} " + unit), f"{header}3 cm\n4 {unit}\n5 psi\n0\n6 {unit}\n")
    assert answers == [not_in(unit), 9, not_in(unit), 1, 13]


@pytest.mark.parametrize(
    ("unit", "expected"), [("(cm)", [not_in("mm"), 15, not_in("mm")]), ("[mm]", [13, 15, 17])]
)
@pytest.mark.parametrize("training", ["(mm);\n1;3\n2;5\n4;9\n", "1 mm;3\n2 mm;5\n4 mm;9\n"])
def test_units_in_a_row_below_the_header(table, predict, training, unit, expected):
    fitted = table("x;y\n" + training.replace("(mm);", "(mm);(kg)"))
    assert predict(fitted, f"x;y\n{unit};(kg)\n6;13\n7 mm;15\n8;17\n")[0] == expected


def test_a_class_after_a_space_is_no_unit(table, tmp_path, capsys):
    fitted, new = table("x y\n1 no\n2 yes\n3 no\n4 yes\n"), table("1 no\n4 yes\n", "new.txt")
    assert main([fitted, "--new-rows", new, "--predictions", str(tmp_path / "out.csv")]) == 0
    assert "100 % (2 right)" in "".join(capsys.readouterr())


def test_a_number_without_its_unit_is_pointed_out(first, predict):
    assert "without a unit were taken to be in “mm”" in predict(first("{} mm"), rows(6, 7))[1]


def test_numbers_of_a_workbook_are_no_per_cents(first, predict, tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "x"], ["a", 60], ["b", "60%"]):
        book.active.append(row)
    book.save(tmp_path / "new.xlsx")
    assert predict(first("{}%"), tmp_path / "new.xlsx")[0] == [not_in("%"), 121]


def test_a_category_keeps_its_unit(first, predict):
    answers, _ = predict(first("{} mg"), rows("10 g", "20 g", "30 mg"), "--categorical", "x")
    assert answers == [not_in("mg"), not_in("mg"), 61]


def test_a_target_in_another_unit_is_not_judged(first, predict):
    saved = save(first(y="{} kg"))
    answers, said = predict(saved, "x;y\n1;3000 g\n2;5000 g\n3;7000 g\n4;11 kg\n")
    assert answers == [3, 5, 7, 9]
    assert "On 1 new row with “y” given, the root mean square error (RMSE) is 2." in said
    assert "Not judged: 3 rows where “y” is not written in “kg”" in said


@pytest.mark.parametrize(
    ("form", "cells", "expected"),
    [
        ("{} mm", ["6 cm", "60 mm"], [not_in("mm"), 121]),
        ("{}%", ["60", "60%"], [not_in("%"), 121]),
        ("${}", ["€60", "60"], [NO_UNIT, 121]),
    ],
)
def test_version_1_has_units_only_in_its_notes(first, predict, form, cells, expected):
    saved = save(first(form))
    file = json.loads(saved.read_text("utf-8")) | {"version": 1}
    del file["data"][0]["inputs"][0]["unit"]
    saved.write_text(json.dumps(file))
    assert predict(saved, rows(*cells))[0] == expected


@pytest.mark.parametrize(("form", "odd"), [("{}%", "60"), ("{}", "60%"), ("${}", "€60")])
def test_a_training_row_in_another_unit_is_skipped(table, logreg_fit, form, odd):
    lines = [f"{form.format(size)};{2 * size + 1}\n" for size in SIZES]
    report = logreg_fit(table("".join(["x;y\n", *lines[:2], f"{odd};7\n", *lines[2:]])))
    assert f"such as “{odd}” in row 4" in report["notes"][0]
