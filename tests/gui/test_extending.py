"""The examples of docs/extending.md, run as they are written."""

import re
from pathlib import Path

import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.ui.views import panel
from tests.gui.lecture.board import probe

PAGE = (Path(__file__).parents[2] / "docs/extending.md").read_text("utf-8")
OPTIMIZER, _, VIEW, TEST = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def defined_by(source):
    exec(source, names := {})
    return names


def test_an_optimizer_is_one_entry(start, request):
    request.addfinalizer(lambda: OPTIMIZERS.pop("momentum"))
    defined_by(OPTIMIZER)
    app = start("--optimizer", "newton")
    minimum = app.settle()["fits"][0]["cost"]
    app.choose("optimizer", "momentum")
    report = app.settle()
    assert (report["settings"]["optimizer"], report["status"]) == ("momentum", "converged")
    assert report["fits"][0]["cost"] == pytest.approx(minimum, rel=1e-7)
    app.show("race")
    assert "Momentum" in [cell for row in app.cells("raceTable") for cell in row]


def test_a_model_family_is_one_entry(probit, start, table, tmp_path):
    x, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    theirs = sm.Probit(y, sm.add_constant(x)).fit(disp=False)
    app = start(table("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))))
    app.choose("model", "probit")
    assert app.settle()["fits"][0]["theta"] == pytest.approx(theirs.params)
    assert "Converged" in app.text("verdict")
    app.push("probeToolButton")
    app.type("probeSpot", "5")
    assert f"h = Φ(z) = {theirs.predict()[4]:.3f}" in probe(app)
    app.show("loss")
    assert "likelihood" in app.text("lossCaption")
    losses = -theirs.model.loglikeobs(theirs.params)
    assert_allclose(app.find("lossPlot").points, [theirs.predict(), losses], rtol=1e-6)
    app.show("coefficients")
    assert f"Deviance {-2 * theirs.llf:.5g}" in app.text("coefficientsCaption")
    assert "odds" not in app.text("coefficientsCaption").lower()
    app.push("showEquation")
    sheet = app.find("formulas")
    app.settle()
    assert [picture.isValid() for _, picture in sheet.pictures] == [True] * 4
    hypothesis, cost, *_ = sheet.accessibleDescription().split("; ")
    assert hypothesis == "h_θ(x)=Φ(θ^T x)"
    assert "log" in cost


def test_a_view_is_one_entry(start, monkeypatch):
    monkeypatch.setattr(panel, "PAGES", (*panel.PAGES, defined_by(VIEW)["MistakesView"]))
    app = start("--held-out", "0", "--optimizer", "auto")
    app.push("toEnd")
    app.wait_until(lambda: app.moment.step == -1)
    app.show("mistakes")
    (_, false_ones), (false_zeros, _) = app.settle()["confusion"]
    assert app.text("mistakesCaption") == f"{false_ones + false_zeros} points on the wrong side"


def test_the_example_for_pytest_qt(qtbot, monkeypatch, tmp_path):
    defined_by(TEST)["test_a_click_adds_a_point"](qtbot, monkeypatch, tmp_path)
