import numpy as np
import pytest

from tests.lessons.blackboard import crossing, h_at, is_done, log_losses


def chances(app):
    """What the fit gave to each result."""
    h = h_at(app.moment.fit, *app.dataset.X[:, 0])
    return np.where(app.dataset.y == 1, h, 1 - h)


def test_log_loss_and_likelihood(attend):
    room = attend("likelihood")
    app = room.app

    room.scene("How likely was what happened?")
    room.says("failed, passed and failed", r"0.8 \times 0.5 \times 0.2 = 0.08")
    assert h_at(app.moment.fit, *app.dataset.X[:, 0]) == pytest.approx([0.2, 0.5, 0.8], abs=1e-4)
    assert app.dataset.y.tolist() == [0, 1, 0]
    assert chances(app) == pytest.approx([0.8, 0.5, 0.2], abs=1e-4)
    room.says("A stem is the miss", "$h$ for a pass, $1 - h$ for a fail")
    assert app.canvas.explainer.explanation.factors == pytest.approx(chances(app))
    assert app.canvas.explainer.card().result == "L = 0.08"

    report = room.scene("From a product to a sum")
    first, likelihood = app.moment.fit, chances(app).prod()
    room.says("$m = 20$ students, $L$ is already tiny")
    assert (report["rows"], likelihood < 1e-3) == (20, True)
    assert app.canvas.explainer.explanation.factors.prod() == pytest.approx(likelihood)
    room.says(r"{-\frac{1}{m}}\log\,L", r"\sum_i [y\,\log\,h + (1 - y)\,\log(1 - h)]")
    assert first.cost == pytest.approx(-np.log(likelihood) / 20)
    assert first.cost == pytest.approx(
        log_losses(h_at(first, *app.dataset.X[:, 0]), app.dataset.y).mean()
    )

    room.scene("The price of a surprise")
    losses, surprises = -np.log(chances(app)), chances(app) < 0.5
    room.says(r"costs ${-\log}\,p$", "0.1 if $p = 0.9$ but 3 if $p = 0.05$")
    assert app.moment.outcome.losses_of(np.arange(20), 0) == pytest.approx(losses)
    assert -np.log([0.9, 0.05]) == pytest.approx([0.1, 3], abs=0.01)
    room.says("drawn by its cost", "the two surprises cost more than the other 18 together")
    assert app.moment.viewing.size_by_loss
    assert surprises.sum() == 2
    assert losses[surprises].sum() > 2 * losses[~surprises].sum()

    bold = room.scene("Does confidence pay?")
    fit = app.moment.fit
    room.says("18 of 20 right, with $J = 0.41$", "Triple its weights", "Accuracy sees no change")
    assert app.moment.viewing.pins[0].run.fit.theta == pytest.approx(first.theta)
    assert fit.theta == pytest.approx(3 * first.theta)
    assert bold["accuracy"] == report["accuracy"] == 0.9
    room.says("It doubles, to 0.85", "about three times as much")
    assert [first.cost, fit.cost] == pytest.approx([0.41, 0.85], abs=0.005)
    assert -np.log(chances(app))[surprises] / losses[surprises] == pytest.approx(3, abs=0.1)

    room.scene("Your turn: maximum likelihood")
    timid = app.moment.fit
    room.says("too sure, and this one is too timid", r"Keep $\theta_0 = {-5}\,\theta_1$")
    assert room.solve()["accuracy"] == 0.9
    assert timid.theta[1] < app.moment.fit.theta[1] < fit.theta[1]
    assert crossing(timid) == pytest.approx(5)
    room.says("under 0.405", "The same 18 are right", "over ten times as likely")
    assert np.exp(20 * (timid.cost - 0.405)) > 10
    for steepness, works in ((0.5, False), (0.6, True), (0.9, True), (1, False)):
        app.set_weight("θ₀", -5 * steepness)
        app.set_weight("x", steepness)
        assert is_done(app) == works
    room.says("Training seeks the lowest $J$")
    app.press("T")
    app.settle()
    app.push("remedy")
    assert app.settle()["fits"][0]["theta"] == pytest.approx([-3.75, 0.75], abs=0.1)
