"""The examples of docs/extending.md, run as they are written."""

import re
from pathlib import Path

import pytest

from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.ui.views import panel

PAGE = (Path(__file__).parents[2] / "docs/extending.md").read_text("utf-8")
OPTIMIZER, VIEW, TEST = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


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


def test_a_view_is_one_entry(start, monkeypatch):
    monkeypatch.setattr(panel, "PAGES", (*panel.PAGES, defined_by(VIEW)["MistakesView"]))
    app = start("--held-out", "0", "--optimizer", "auto")
    app.push("toEnd")
    app.wait_until(lambda: app.moment.step == -1)
    app.show("mistakes")
    (_, false_ones), (false_zeros, _) = app.settle()["confusion"]
    assert app.text("mistakesCaption") == f"{false_ones + false_zeros} on the wrong side"


def test_the_example_for_pytest_qt(qtbot, monkeypatch, tmp_path):
    defined_by(TEST)["test_a_click_adds_a_point"](qtbot, monkeypatch, tmp_path)
