"""The table that compares pinned fits."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import log_loss


@pytest.fixture
def rows():
    rng = np.random.default_rng(5)
    x = rng.normal(size=120).round(3)
    return pd.DataFrame({"x": x, "y": 1 * (x + x * x - 1 + rng.logistic(size=120) > 0)})


def compared(app):
    app.settle()
    return [cells[1:] for cells in app.cells("pinnedFits")]


def test_terms_cost_aic_and_held_out_scores_agree_with_statsmodels(start, table, rows):
    app = start(table(rows.to_csv(index=False)), "--held-out", 0.25)
    assert not app.find("pinTable").isVisible()
    app.press("K")
    app.type("degree", 2)
    held = app.window.session.experiment.held_out
    for cells, formula in zip(compared(app), ("y ~ x", "y ~ x + I(x * x)"), strict=True):
        peer = smf.logit(formula, rows[~held]).fit(disp=0)
        h, y = peer.predict(rows[held]), rows.y[held]
        expected = len(peer.params), -peer.llf / peer.nobs, log_loss(y, h)
        assert [float(cells[n]) for n in (0, 1, 4)] == pytest.approx(expected, abs=1e-4)
        assert cells[2] == f"{peer.aic:.1f}"
        assert cells[5] == f"{100 * np.mean((h >= 0.5) == y):.1f} %"
    app.press("Shift+K")
    app.settle()
    assert not app.find("pinTable").isVisible()


def test_what_does_not_compare_is_set_apart(start, table, rows):
    app = start(table(rows.to_csv(index=False)))
    app.press("K")
    app.type("lambda", 3)
    pinned, present = compared(app)
    assert (pinned[1][0], present[2]) == ("(", "–")
    assert "another penalty" in app.text("pinnedFitsNote")
    app.type("lambda", 0)
    app.choose("model", "linear")
    assert compared(app)[0][1:3] == ["–", "–"]
    assert "another model" in app.text("pinnedFitsNote")
    app.choose("model", "logistic")
    app.type("heldOut", 30)
    assert compared(app)[0][1:3] == ["–", "–"]
    assert "other rows" in app.text("pinnedFitsNote")
    app.press("G")
    assert set(compared(app)[1]) == {"–"}


def test_a_pin_that_was_saved_as_weights_has_no_scores(start, table, rows, tmp_path):
    app = start(table(rows.to_csv(index=False)))
    app.press("K")
    app.press("E")
    app.click(0, 0)
    app.settle()
    assert len(app.dataset) < len(rows)
    app.pick_file("saveAs", tmp_path / "work.logreg")
    again = start(str(tmp_path / "work.logreg"))
    assert compared(again)[0] == ["2", "–", "–", "–"]
    assert "weights alone" in again.text("pinnedFitsNote")
