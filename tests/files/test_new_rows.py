import csv
import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from logreg_gui.experiment.runs.training import train
from logreg_gui.files.new_rows.predictions import predicting
from logreg_gui.files.opening import open_experiment
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.model import InputError
from logreg_gui.pausing import finish

FIRST = """id,dose,sex,cured
101,1,f,no
102,2,m,yes
103,3,f,no
104,4,m,yes
105,5,f,yes
106,6,m,no
107,7,f,yes
108,8,m,yes
"""


@pytest.fixture
def fitted(table):
    def fit(text=FIRST, settings=(), **roles):
        request = TableRequest(Path(table(text, "first.csv")), **roles)
        return train(open_experiment(request, dict(settings)))

    return fit


@pytest.fixture
def predict(table, fitted):
    """The rows of the result, its header first, and the notes as one text."""

    def run(new, first=None):
        path = Path(table(new, "new.csv")) if isinstance(new, str) else new
        result = finish(predicting(first or fitted(), TableRequest(path)))
        rows = list(csv.reader(io.StringIO("".join(result.chunks).removeprefix("\ufeff"))))
        assert result.rows == len(rows) - 1
        assert len(set(map(len, rows))) == 1
        return rows, " ".join(result.notes)

    return run


def probability(dose, sex):
    first = pd.read_csv(io.StringIO(FIRST)).eval("y = 1 * (cured == 'yes')")
    theirs = smf.logit("y ~ dose + sex", first).fit(disp=0)
    return pytest.approx(theirs.predict(pd.DataFrame({"dose": [dose], "sex": [sex]}))[0])


def test_inputs_are_found_by_name_and_every_cell_comes_back_as_written(predict):
    rows, notes = predict(
        "Ward 3\n\nSEX;code;land;Dose;note\n"
        'M ;007;NA;2,50;"a;\nb"\n# it\'s "a comment\nf;12345678901234567890;na;1,0;=1+1\n'
    )
    assert rows[0] == [
        "SEX",
        "code",
        "land",
        "Dose",
        "note",
        "probability of yes",
        "predicted cured",
    ]
    assert rows[1][:5] == ["M", "007", "NA", "2,50", "a;\nb"]
    assert rows[2][:5] == ["f", "12345678901234567890", "na", "1,0", "'=1+1"]
    assert [float(row[5]) for row in rows[1:]] == [probability(2.5, "m"), probability(1, "f")]
    assert "Predicted 2 of 2 rows." in notes


def test_a_row_without_a_prediction_keeps_its_place_and_says_why(predict):
    rows, notes = predict(
        "id,dose,sex\na,1,f\nb,,f\nc,high,m\n,,\nd,3,x\ne,8,m\nf,2,f\ng,4,f\nh,,\n,,\n"
    )
    assert [row[0] for row in rows[1:]] == [*"abc", "", *"defgh"]
    assert [row[4] for row in rows[1:7]] == ["no", "", "", "", "", "yes"]
    assert [row[5] for row in rows[1:6]] == [
        "",
        "no value for “dose”",
        "“dose” is not a number",
        "empty, or not a row of data",
        "“sex” has a category that the fit never saw",
    ]
    assert "Predicted 4 of 9 rows." in notes
    assert "such as “high” in row 4" in notes


def test_a_missing_column_is_refused_unless_its_input_is_off(predict, fitted):
    with pytest.raises(InputError, match="no column “sex”"):
        predict("id,dose\n1,2\n2,3\n")
    rows, _ = predict("id,dose\n1,2\n2,8\n", fitted(settings={"inputs_off": frozenset({1})}))
    assert rows[2][-1] == "yes"


@pytest.mark.parametrize(
    "text", ["109,3,f,no\n110,8,m,yes\n", "109,3,f\n110,8,m\n", "3,f,no\n8,m,no\n", "3,f\n8,m\n"]
)
def test_without_a_header_columns_go_by_position(predict, text):
    rows, notes = predict(text)
    assert [float(row[-2]) for row in rows[1:]] == [probability(3, "f"), probability(8, "m")]
    assert "There is no header" in notes


def test_too_many_columns_without_a_header_are_refused(predict):
    with pytest.raises(InputError, match="Add a header"):
        predict("1,5,3,f,7\n2,9,8,m,2\n")


@pytest.mark.parametrize("text", ["dose,sex\n3,f\n", "3,f\n", "sex\tdose\nF\t3"])
def test_one_row_is_enough(predict, text):
    rows, _ = predict(text)
    assert float(rows[1][-2]) == probability(3, "f")


def test_the_accuracy_is_given_where_the_target_is(predict):
    _, notes = predict("dose,sex,cured\n1,f,NO\n8,m,no\n7,m,yes\n2,f,\n3,f,maybe\n")
    assert "On 3 new rows with “cured” given, the accuracy is 66.7 % (2 right)." in notes
    assert "such as “maybe”" in notes


def test_one_class_against_the_rest_is_judged_so(predict, fitted):
    first = fitted("x,y\n1,a\n2,b\n3,c\n4,b\n5,c\n6,c\n", positive="c")
    assert "100 % (3 right)" in predict("x,y\n0,a\n1,b\n9,c\n", first)[1]


def test_a_quantity_has_a_fitted_value_and_an_rmse(predict, fitted):
    line = fitted("x,y\n1,3\n2,5\n3,7\n")
    assert "(RMSE) is 2." in predict("x,y\n4,11\n6,soon\n5,9\n7,13\n", line)[1]
    rows, notes = predict("x\n10\n\n1e308\n-1\n", line)
    assert [row[1] and round(float(row[1]), 9) for row in rows[1:]] == [21, "", "", -1]
    assert "too large" in notes


def test_levels_that_are_numbers_match_in_any_spelling(predict, fitted):
    first = fitted("k,y\n1,10.5\n2,20.5\n3,40.5\n1,10.5\n", categorical=("k",))
    rows, _ = predict("id,k\na,3.0\nb,01\nc,4\n", first)
    assert [row[2] and round(float(row[2]), 9) for row in rows[1:]] == [40.5, 10.5, ""]


def test_a_workbook_keeps_its_text(predict, tmp_path):
    book = openpyxl.Workbook()
    for row in ([None, "id", "dose", "sex"], [None, "007", 3, "f"], [None, "NA", 8.5, "m"]):
        book.active.append(row)
    book.save(tmp_path / "new.xlsx")
    rows, _ = predict(tmp_path / "new.xlsx")
    assert [row[:3] for row in rows[1:]] == [["007", "3", "f"], ["NA", "8.5", "m"]]


def test_rows_stay_with_their_predictions_over_many_blocks(predict, fitted):
    text = "id,x\n" + "".join(
        f"{i:06},{i % 97}\n" + "\n" * (i % 1000 == 999) for i in range(40_000)
    )
    rows, _ = predict(text, fitted("x,y\n1,3\n2,5\n3,7\n"))
    ids, _, predicted = np.array(rows[1:], float).T
    assert rows[1][0] == "000000"
    assert np.array_equal(ids, np.arange(40_000))
    assert np.allclose(predicted, 1 + 2 * (ids % 97))
