"""Counted rows give the fit that statsmodels gives for the same groups."""

import re
import runpy

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from tests.files.tables.generated import AGE, ILL, PAY, cycled, table
from tests.files.tables.test_roles import inputs
from tests.files.tables.test_rules import doubts

DOSE = [1.5, 2, 3, 4.5, 5, 6]
YES, NO = np.array([0, 4, 8, 11, 18, 17]), np.array([19, 15, 15, 12, 2, 1])
N = YES + NO
PEER = sm.GLM(np.column_stack([YES, NO]), sm.add_constant(DOSE), sm.families.Binomial()).fit()


def long(target, count, yes=1, no=0):
    return {"dose": DOSE * 2, target: [yes] * 6 + [no] * 6, count: [*YES, *NO]}


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        (long("died", "Freq"), ()),
        (long("Ergebnis", "Häufigkeit", "ja", "nein"), ()),
        (long("malade", "effectif", "oui", "non"), ()),
        (long("исход", "частота"), ()),
        (long("结果", "人数", "阳性", "阴性"), ()),
        (long("wilted", "n"), ()),
        ({"count": [*YES, *NO]} | long("y", "count"), ()),
        (long("y", "count") | {"percent": (100 * np.r_[YES, NO] / N.sum()).round(1)}, ()),
        (long("y", "k"), ("--counts", "k")),
        (long("y", "count"), ("--target", "y", "--features", "dose")),
        ({"dose": DOSE, "killed": YES, "n": N}, ()),
        ({"dose": DOSE, "n": N, "y": YES}, ()),
        ({"dose": DOSE, "n": N, "r": YES}, ()),
        ({"dose": DOSE, "Versuche": N, "Erfolge": YES}, ()),
        ({"dose": DOSE, "muertos": YES, "total": N}, ()),
        ({"dose": DOSE, "всего": N, "погибло": YES}, ()),
        ({"dose": DOSE, "总数": N, "死亡数": YES}, ()),
        ({"dose": DOSE, "n": N, "dead": YES, "alive": NO, "rate": (YES / N).round(2)}, ()),
        ({"dose": DOSE, "n": N, "proportion": (YES / N).round(2)}, ()),
        ({"dose": DOSE, "n": N, "wilted (%)": (100 * YES / N).round(1)}, ()),
        ({"dose": DOSE, "n": N, "wilted": [f"{share:.1%}" for share in YES / N]}, ()),
        ({"dose": DOSE, "ja": YES, "nein": NO}, ()),
        ({"dose": DOSE, "failures": NO, "successes": YES}, ()),
        ({"dose": DOSE, "ncases": YES, "ncontrols": NO}, ()),
        ({"dose": DOSE, "cured": YES, "not cured": NO, "total": N}, ()),
        ({"dose": DOSE, "是": YES, "否": NO}, ()),
        ({"a": YES, "k": N, "dose": DOSE}, ("--trials", "k")),
        ({"dose": DOSE, "CHD+": YES, "CHD-": NO}, ("--trials", "CHD++CHD-")),
    ],
    ids=lambda value: " ".join(value),
)
def test_every_form_gives_the_binomial_fit(logreg_fit, tmp_path, columns, options):
    (path := tmp_path / "table.csv").write_text(table(columns), "utf-8")
    report = logreg_fit(path, *options)
    assert (report["rows"], report["terms"]) == (N.sum(), ["intercept", "dose"])
    assert report["fits"][0]["theta"] == pytest.approx(PEER.params)
    assert report["fits"][0]["standard_errors"] == pytest.approx(PEER.bse, rel=1e-5)


@pytest.mark.parametrize(
    "text",
    [
        "sex,yes,no\nf,3,19\nm,14,15\n",
        "dead,n,arm\n3,22,a\n14,29,b\n",
        "group,n,dead\na,22,3\nb,29,14\nc,20,15\n",
    ],
)
def test_a_row_for_each_group_gives_the_odds_ratio(logreg_fit, tmp_path, text):
    (path := tmp_path / "table.csv").write_text(text)
    assert logreg_fit(path)["fits"][0]["odds_ratios"][1] == pytest.approx((14 / 15) / (3 / 19))


def test_the_script_and_the_predictions_have_a_row_for_each_case(logreg_fit, tmp_path, capsys):
    (path := tmp_path / "table.csv").write_text(table({"dose": DOSE, "n": N, "dead": YES}))
    logreg_fit(path, "--script", tmp_path / "fit.py", "--predictions", tmp_path / "rows.csv")
    runpy.run_path(str(tmp_path / "fit.py"), run_name="__main__")
    printed = re.findall(r"^ +(\S+)  \w+$", capsys.readouterr().out, re.MULTILINE)
    assert list(map(float, printed)) == pytest.approx(PEER.params)
    rows = pd.read_csv(tmp_path / "rows.csv")
    assert rows["row"].tolist() == list(range(1, N.sum() + 1))
    assert rows.groupby("dose")["dead"].sum().tolist() == YES.tolist()


SMALL = cycled(0, 1, 2, 3, 4)


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"temp": PAY, "holiday": ILL, "count": AGE}, "count"),
        ({"spray": cycled("a", "b"), "block": cycled(1, 2, 3), "count": AGE}, "count"),
        ({"pay": PAY, "Frequency": AGE, "y": ILL}, "y"),
        ({"pay": PAY, "weight": AGE, "y": ILL}, "y"),
        ({"positive": SMALL, "negative": AGE, "y": ILL}, "y"),
        ({"attempts": AGE, "successes": SMALL, "hired": ILL}, "hired"),
        ({"attempts": AGE, "hits": SMALL, "salary": PAY}, "salary"),
        ({"wins": AGE, "losses": SMALL, "salary": PAY}, "salary"),
        ({"pay": PAY, "total": AGE, "tip": SMALL}, "tip"),
        ({"pay": PAY, "n": SMALL, "events": AGE}, "events"),
        ({"pay": PAY, "population": AGE, "deaths": SMALL}, "deaths"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_rows_that_are_not_counted(read, columns, target):
    data = read(table(columns))
    assert (len(data), data.target, len(data.inputs)) == (len(AGE), target, 2)


@pytest.mark.parametrize("columns", [long("y", "count"), {"dose": DOSE, "n": N, "dead": YES + 1}])
def test_a_held_out_set_is_counted_too(read, tmp_path, columns):
    (tmp_path / "test.csv").write_text(table(columns))
    data = read(table(columns), test=tmp_path / "test.csv")
    held_out = data.own_held_out
    assert (held_out.sum(), len(data)) == (N.sum(), 2 * N.sum())
    assert np.array_equal(data.y[held_out], data.y[~held_out])
    assert (np.diff(data.row_numbers) > 0).all()


def test_a_guess_is_overruled_by_a_role_or_by_no_counts(read):
    text = table(long("y", "count"))
    for options in ({"features": ("dose", "count")}, {"counts": ""}):
        assert (len(data := read(text, **options)), inputs(data)) == (12, ["dose", "count"])
    assert not read(text, target="count").classes
    assert (doubts(read(text)), "“n”" in doubts(read(table(long("wilted", "n"))))) == ("", True)


def test_gaps_skip_their_cases_and_a_count_of_99_is_a_count(read):
    columns = long("y", "count")
    columns["dose"][1], columns["count"][2], columns["count"][3] = "", "", 99
    data = read(table(columns), counts="count")
    assert (len(data), data.source.rows_skipped) == (N.sum() - 4 - 8 - 11 + 99, 4 + 1)
    assert (np.diff(data.row_numbers) > 0).all()
    assert not any(data.differences)


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ("1,0,4e15\n2,1,3\n", {"counts": "n"}, "the limit is 5,000,000"),
        ("1,2,4000000\n2,1,2000000\n", {"trials": "n"}, "6,000,000 cases"),
        ("1,0,2.5\n2,1,3\n", {"counts": "n"}, "row 2 has “2.5”"),
        ("1,0,2\n2,1,-3\n", {"counts": "n"}, "row 3 has “-3”"),
        ("1,0,0\n2,1,0\n", {"counts": "n"}, "Every count"),
        ("1,2,4\n2,5,3\n", {"trials": "n"}, "In row 3, “y” is 5"),
        ("1,0.25,4\n2,0.5,3\n", {"trials": "n"}, "In row 3, “y” is 0.5"),
        ("1,0,4\n2,1,3\n", {"counts": "y"}, "both be the target"),
        ("1,0,4\n2,1,3\n", {"counts": "n", "features": ("n",)}, "both counts the rows"),
        ("1,0,4\n2,1,3\n", {"counts": "n", "trials": "n"}, "one of the two"),
    ],
)
def test_wrong_counts_are_refused(refusal, rows, options, cause):
    assert cause in refusal("x,y,n\n" + rows, target="y", **options)
