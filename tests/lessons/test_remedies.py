import numpy as np
import pytest
from scipy.ndimage import label
from scipy.special import expit

from logreg_gui.model import fit


def predictions(model, reach):
    """On a square grid, with x1 along the rows."""
    grid = np.meshgrid(*[np.linspace(-reach, reach, 80)] * 2)
    return model.predict(np.reshape(grid, (2, -1)).T).reshape(80, 80) == 1


def regions(model, reach):
    positive = predictions(model, reach)
    return label(positive)[1] + label(~positive)[1]


def test_remedies(attend):
    room = attend("remedies")
    app = room.app

    report = room.scene("An overfit to cure")
    room.says("Degree 6 gets 97 % right in training, but 70 % held out")
    assert (round(report["accuracy"], 2), report["held_out_accuracy"]) == (0.97, 0.7)
    assert (app.settings.degree, report["status"], report["fault"]) == (
        6,
        "converged",
        "high_variance",
    )
    overfit = app.moment.fit

    report = room.scene("Remedy 1: more data")
    room.says("The same model", "50 times as many", "is the old fit", "28 weights")
    assert (app.moment.fit.options, report["rows"]) == (overfit.options, 50 * 120)
    assert app.moment.viewing.pins[0].run.fit.cost == pytest.approx(overfit.cost)
    assert len(report["terms"]) == 28
    room.says("An oval, and the two scores agree", "round hundreds")
    oval = predictions(fit(app.dataset.X, app.dataset.y, degree=2), 1.2)
    assert np.mean(predictions(app.moment.fit, 1.2) == oval) > 0.98
    assert np.mean(predictions(overfit, 1.2) == oval) < 0.93
    assert report["accuracy"] == pytest.approx(report["held_out_accuracy"], abs=0.02)
    assert 200 < app.moment.outcome.training.wrong < 1000

    assert room.scene("Remedy 2: fewer terms")["rows"] == 120
    room.says("120 chips", "10 terms or fewer", "80 %", "rose to 93 %", "Degree 2 is the lowest")
    room.says("6 weights, not 28", "a line will not do")
    assert len(room.solve()["terms"]) == 6
    done = room.tries("degree", range(1, 7))
    assert {key: round(each["held_out_accuracy"], 2) for key, each in done.items()} == {
        2: 0.93,
        3: 0.93,
    }

    room.scene("Remedy 3: make weights costly")
    room.says("huge weights", "above 2", "85 %", "All 28 weights are still there, but small")
    assert np.abs(app.moment.fit.parameters_at()).max() > 1000
    room.says("Those twists are cliffs", "The cliffs are now one smooth hill")
    cliffs = room.tilted().surface.heights
    before = np.abs([row.length for row in app.find("weights").rows])
    room.says("The held-out score rose from 70 %")
    done = room.tries("lambda", (0.01, 0.3, 0.7, 3, 5, 100, 0))
    assert list(done) == [0.7, 3]
    assert min(each["held_out_accuracy"] for each in done.values()) >= 0.9
    room.solve()
    assert (np.abs([row.length for row in app.find("weights").rows]) < before / 2).all()
    hill = room.tilted().surface.heights
    assert np.abs(np.diff(hill)).max() < np.abs(np.diff(cliffs)).max() / 2
    assert label(hill > 0.5)[1] == 1
    (weights,), training = app.moment.fit.parameters_at(), ~app.moment.experiment.held_out
    assert np.count_nonzero(weights) == 28
    assert np.abs(weights).max() < 2
    room.says(r"\frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2")
    h, y = app.moment.fit.predict_proba(app.dataset.X[training]), app.dataset.y[training]
    loss = -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))
    penalty = app.settings.lam / (2 * len(y)) * np.sum(weights[1:] ** 2)
    assert app.moment.fit.cost == pytest.approx(loss + penalty)

    report = room.scene("Too little, enough, too much")
    room.says("21 terms", r"$\lambda = 0$, $1$ and $100$", "islands", "all but ironed out")
    assert len(report["terms"]) == 21
    assert [panel.settings.lam for panel in room.panels] == [0, 1, 100]
    assert {panel.fit.status for panel in room.panels} == {"converged"}
    assert [regions(panel.fit, 2) for panel in room.panels] == [4, 2, 2]
    wave, ironed = (np.ptp(predictions(p.fit, 2).mean(axis=0)) for p in room.panels[1:])
    assert ironed < wave / 2
    room.says("it overfits", "it finds the wave", "it underfits")
    little, enough, much = (panel.outcome for panel in room.panels)
    assert little.training.accuracy > enough.training.accuracy > much.training.accuracy
    assert enough.held_out.accuracy > 0.2 + max(little.held_out.accuracy, much.held_out.accuracy)

    room.scene("All the way")
    room.says("ten billion", "crushed to almost 0", r"g(\theta_0) = 0.46", "the share of chips")
    theta, share = app.moment.fit.theta, app.dataset.y.mean()
    assert (app.settings.lam, round(share, 2)) == (1e10, 0.46)
    assert np.abs(theta[1:]).max() < 1e-6
    assert expit(theta[0]) == pytest.approx(share)
    assert app.moment.fit.predict_proba(app.dataset.X) == pytest.approx(share)

    room.scene("Let the data choose λ")
    room.says(r"always votes for the smallest $\lambda$", "Click the lowest point")
    trials = app.find("lambdaSweepView").trials
    assert (np.diff([trial.training for trial in trials]) > 0).all()
    assert "Not yet" in app.text("taskProgress")
    assert "Best" not in app.text("lambdaSweepCaption")
    best = min(trials, key=lambda trial: trial.validation)
    app.click_plot("lambdaSweepPlot", np.log10(best.value), best.validation)
    assert app.settings.lam == best.value == room.place.scene.task.solution.settings.lam
    assert f"Done: cross-validated loss {best.validation:.4f}" in app.text("taskProgress")
    room.says("four fifths of the training chips", "never saw the held-out chips")
    assert "5-fold" in app.find("lambdaSweepPlot").toolTip()
    only_training = fit(app.dataset.X[training], y, degree=6, lam=best.value)
    assert best.parameters == pytest.approx(only_training.parameters_at(), abs=1e-5)
    room.says("their 93 %")
    done = room.tries("lambda", (0.01, 0.5, 1, 5))  # 0.01 and 5 get 90 % of the held-out chips too
    assert {key: round(each["held_out_accuracy"], 2) for key, each in done.items()} == {
        0.5: 0.93,
        1: 0.93,
    }
