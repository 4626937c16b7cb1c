"""The Metrics view and the table of coefficients, against scikit-learn and statsmodels."""

import csv

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from sklearn import metrics

from tests.gui.driver import LEFT, NO_KEYS

RANDOM = np.random.default_rng(7)
AGE, MALE = RANDOM.integers(5, 70, 200), RANDOM.integers(0, 2, 200)
SIGNAL = 2 - 0.03 * AGE - 2 * MALE + RANDOM.logistic(size=200)
LIVED = (SIGNAL > 0) * 1
DESIGN = np.column_stack([np.ones(200), AGE, MALE])


def people(y=LIVED, header="age,sex,lived"):
    rows = zip(AGE, np.array(["female", "male"])[MALE], y, strict=True)
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def values(cells):
    return np.array([[float(text.replace("−", "-")) for text in row[1:]] for row in cells])


def row_spot(grid, row):
    return QPoint(20, grid.rowViewportPosition(row) + 5)


def shown_columns(grid):
    columns = range(1, grid.columnCount())
    return [grid.horizontalHeaderItem(c).text() for c in columns if not grid.isColumnHidden(c)]


def test_a_drag_along_the_roc_moves_the_counts_in_one_step_without_sorting_again(start, table):
    app = start(table(people()), "--held-out", "0.3")
    view = app.show("metrics")
    fit, curves, before = app.moment.fit, view.query.result, app.cells("trainingConfusion")
    viewport, first = app.on_plot("rocPlot", 0.05, 0.3)
    app.sweep(viewport, first, app.on_plot("rocPlot", 0.7, 0.95)[1])
    app.settle()
    assert app.moment.fit is fit
    assert view.query.result is curves
    h, held = fit.predict_proba(app.dataset.X), app.moment.experiment.held_out
    said, expected = h >= app.settings.threshold, []
    for name, rows in (("trainingConfusion", ~held), ("heldOutConfusion", held)):
        pair = LIVED[rows], said[rows]
        assert (values(app.cells(name)) == metrics.confusion_matrix(*pair)).all()
        shares = metrics.precision_recall_fscore_support(*pair, average="binary")[:3]
        expected.append([*shares, metrics.roc_auc_score(LIVED[rows], h[rows])])
    assert values(app.cells("measures")) == pytest.approx(np.array(expected), abs=5e-4)
    spots = np.array([subset.point for subset in app.find("rocPlot").subsets])
    assert np.hypot(*(spots - (0.7, 0.95)).T).min() < 0.06
    app.push("undo")
    app.settle()
    assert (app.settings.threshold, app.cells("trainingConfusion")) == (0.5, before)
    assert not app.find("undo").isEnabled()


def test_three_classes_follow_the_side_the_chosen_class_and_against_the_rest(start, table):
    y = np.digitize(SIGNAL, [-1, 1])
    app = start(table(people(np.array(list("pqr"))[y])), "--held-out", "0.3")
    app.show("metrics")
    app.push("measureHeldOut")
    measures = app.find("measures")
    QTest.mouseClick(measures.viewport(), LEFT, NO_KEYS, row_spot(measures, 2))
    app.settle()
    held, fit = app.moment.experiment.held_out, app.moment.fit
    h, actual = fit.predict_proba(app.dataset.X[held]), y[held]
    assert (
        values(app.cells("heldOutConfusion")) == metrics.confusion_matrix(actual, h.argmax(1))
    ).all()
    recalls = metrics.recall_score(actual, h.argmax(1), average=None)
    assert values(app.cells("measures"))[:, 1] == pytest.approx(
        [*recalls, recalls.mean()], abs=5e-4
    )
    area = metrics.roc_auc_score(actual == 2, h[:, 2])
    assert app.find("rocPlot").subsets[1].roc.auc == pytest.approx(area)
    app.click_plot("rocPlot", 0.5, 0.9)
    assert app.settings.threshold == 0.5
    app.push("againstRest")
    app.settle()
    expected = metrics.confusion_matrix(actual == 2, h[:, 2] >= 0.5)
    assert (values(app.cells("heldOutConfusion")) == expected).all()
    assert values(app.cells("measures"))[1, 3] == pytest.approx(area, abs=5e-4)


def test_a_side_of_one_class_has_dashes_and_no_points_have_a_hint(start, table):
    app = start(table("".join(f"{x},{int(x == 5)}\n" for x in range(9))), "--held-out", "0.3")
    app.show("metrics")
    assert app.cells("measures")[1] == ["held out", "–", "–", "–", "–"]
    assert len(app.find("rocPlot").subsets) == 1
    app.push("new")
    app.settle()
    assert "no points yet" in app.text("metricsCaption")
    assert not app.find("rocPlot").isVisible()


def test_a_quantity_has_r_squared_and_an_exact_fit_no_error(start, table):
    app = start(table(people(SIGNAL)))
    app.show("metrics")
    ols = sm.OLS(SIGNAL, DESIGN).fit()
    expected = [200, ols.rsquared, np.sqrt(ols.ssr / 200)]
    assert values(app.cells("errors"))[0] == pytest.approx(expected, abs=1e-4)
    app = start(table("0.1,0.3\n0.2,0.5\n0.7,1.5\n0.9,1.9\n"), "--model", "linear")
    app.show("metrics")
    assert app.cells("errors") == [["training", "4", "1", "0"]]
    assert (app.text("cost"), app.text("trainingScore")) == ("0", "0")


def test_the_table_has_the_odds_reads_a_row_and_widens(start, table):
    app = start(table(people()))
    app.show("coefficients")
    grid, theirs = app.find("coefficients"), sm.Logit(LIVED, DESIGN).fit(disp=False)
    cells, (low, high) = app.cells("coefficients"), np.exp(theirs.conf_int()[2])
    assert [row[0].strip() for row in cells] == ["intercept", "age", "sex, against female", "male"]
    odds = f"{np.exp(theirs.params[2]):#.3g}"
    assert cells[3][4:6] == [odds, f"{low:#.3g} to {high:#.3g}"]
    assert float(cells[3][6].replace("−", "-")) == pytest.approx(theirs.pvalues[2], rel=0.05)
    assert f"AIC {theirs.aic:.5g}" in app.text("coefficientsCaption")
    app.hover(grid.viewport(), row_spot(grid, 3))
    assert app.moment.viewing.term == (1,)
    assert app.text("coefficientReading") == (
        f"sex = male multiplies the odds of lived = 1 by {odds}, against female, "
        "with the rest unchanged."
    )
    assert shown_columns(grid)[-3:] == ["odds ratio", "95 % interval", "p"]
    assert "z" not in shown_columns(grid)
    app.push("enlarge")
    app.type("degree", 2)
    app.settle()
    assert len(shown_columns(grid)) == 6
    grid.setFocus()
    grid.setCurrentCell(0, 0)
    QTest.keyClick(grid, Qt.Key.Key_Down)
    app.settle()
    assert app.text("coefficientReading").startswith("age shares an input")


def test_ctrl_c_copies_every_digit_and_names_stay_text(start, table):
    app = start(table(people(header="=1+1,<b>sex</b>,lived")))
    app.show("coefficients")
    grid = app.find("coefficients")
    assert app.cells("coefficients")[2][0] == "<b>sex</b>, against female"
    QTest.mouseClick(grid.viewport(), LEFT, NO_KEYS, row_spot(grid, 1))
    app.press("Ctrl+C")
    rows = list(csv.DictReader(QGuiApplication.clipboard().text().splitlines(), delimiter="\t"))
    assert [row["term"] for row in rows] == ["intercept", "'=1+1", "<b>sex</b>=male"]
    theirs = sm.Logit(LIVED, DESIGN).fit(disp=False)
    assert [float(row["p-value"]) for row in rows] == pytest.approx(theirs.pvalues, rel=1e-7)


def test_an_obstacle_is_named_and_its_button_lifts_it(start, table):
    app = start(table(people()), "--lambda", "1")
    app.show("coefficients")
    assert "λ > 0" in app.text("coefficientsCaption")
    assert app.find("coefficients").columnCount() == 3  # the term, θ and its odds ratio
    app.push("liftObstacle")
    app.settle()
    assert app.settings.lam == 0
    assert app.find("coefficients").columnCount() == 7
    assert not app.find("liftObstacle").isVisible()
    app = start(table("1,0\n2,0\n3,1\n4,1\n"), "--lambda", "1")
    app.show("coefficients")
    app.push("liftObstacle")
    app.settle()
    assert "can be split" in app.text("coefficientsCaption")
    assert not app.find("liftObstacle").isVisible()


@pytest.mark.parametrize("width", [1024, 1366])
def test_six_tabs_and_the_titanics_odds_fit_the_panel(start, reference_data, width):
    roles = "--target", "Survived", "--categorical", "Pclass"
    app = start(reference_data / "wild/titanic_train.csv", *roles, size=(width, 768))
    app.show("coefficients")
    tabs, grid = app.find("tabs"), app.find("coefficients")
    assert tabs.tabBar().tabRect(5).right() < tabs.cornerWidget().x()
    assert grid.rowCount() == 13
    assert grid.horizontalHeader().length() <= grid.viewport().width()
    assert grid.verticalHeader().length() <= grid.viewport().height()


@pytest.mark.parametrize(("classes", "word"), [(2, "predicted"), (4, "pred.")])
def test_the_confusion_matrix_has_headers_that_fit(start, table, classes, word):
    rows = (f"{row % 7},{row % 5},{row % classes}" for row in range(60))
    app = start(table("\n".join(["a,b,y", *rows])), size=(1366 if classes > 2 else 1920, 768))
    app.show("metrics")
    grid = app.find("trainingConfusion")
    text = grid.horizontalHeaderItem(1).text()
    assert text == f"{word}\n0"
    assert grid.horizontalHeader().fontMetrics().size(0, text).width() <= grid.columnWidth(1)
