import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logreg_gui.experiment.runs.training import train
from tests.gui.lecture.board import numbers, probe


def test_softmax(attend):
    room = attend("softmax")
    app = room.app

    report = room.scene("Make them add up")
    room.says("summed to 0.6", "some of them negative", "exp, then divide by the sum")
    apart = app.moment.experiment.with_settings(model="logistic")
    assert train(apart).fit.predict_proba([0, 0]).sum() == pytest.approx(0.6, abs=0.05)
    z = np.array([each["theta"][0] for each in report["fits"]])
    shown = np.array([numbers(line)[-3:] for line in probe(app)[1:4]])
    assert shown == pytest.approx(np.c_[z, np.exp(z), softmax(z)], abs=0.005)
    assert numbers(probe(app)[4]) == pytest.approx([np.exp(z).sum()], abs=0.005)
    assert z.min() < 0
    room.says("always fill the bar")
    assert app.moment.fit.predict_proba(app.dataset.X).sum(axis=1) == pytest.approx(1)

    room.scene("One cost for all")
    room.says(r"$-\log h$ of its own class", "every weight at 0", r"\log 3 = 1.099")
    fit, y = app.moment.fit, app.dataset.y.astype(int)
    assert not fit.thetas_at(0).any()
    assert fit.costs[:, 0] == pytest.approx(1.099, abs=5e-4)
    own = softmax(fit.theta[:, 0] + app.dataset.X @ fit.theta[:, 1:].T, axis=1)[range(len(y)), y]
    app.press("T")
    app.settle()
    app.show("loss")
    assert app.find("lossPlot").points == pytest.approx(np.array([own, -np.log(own)]))
    penalty = (fit.weights_at()[:, 1:] ** 2).sum() / (2 * len(y))
    assert fit.cost == pytest.approx(-np.log(own).mean() + penalty)

    room.scene("The class in the middle comes back")
    room.says(
        "One-vs-all, on the left", r"a flat $\frac{1}{3}$", "all 9 points are right, against 7"
    )
    left, right = room.panels
    assert (left.is_one_vs_all, right.settings.model) == (True, "softmax")
    assert (left.outcome.training.wrong, right.outcome.training.wrong) == (2, 0)
    assert left.fit.predict_proba(app.dataset.X)[:, 1] == pytest.approx(1 / 3)
    room.says("The middle score is still flat", "a hill, 0.71 high")
    hill = right.fit.predict_proba(app.dataset.X)[:, 1]
    assert right.fit.theta[1, 1] == pytest.approx(0, abs=1e-8)
    assert (hill.argmax(), hill.max()) == (4, pytest.approx(0.71, abs=0.005))

    report = room.scene("Only differences count")
    room.says("Add 5 to the score of every class", "Nothing", "summing to 0 over the classes")
    fit, X = app.moment.fit, app.dataset.X
    assert fit.predict_proba(X) == pytest.approx(
        softmax(5 + sm.add_constant(X) @ fit.theta.T, axis=1)
    )
    assert fit.theta.sum(axis=0) == pytest.approx(0, abs=1e-12)
    room.says("the odds of class 1 against class 0 by 94")
    theirs = sm.MNLogit(app.dataset.y, sm.add_constant(X)).fit(disp=False)
    assert np.exp(theirs.params[1, 0]) == pytest.approx(94, abs=0.5)
    assert report["fits"][1]["odds_ratios"][1] == pytest.approx(94, abs=0.5)

    report = room.scene("Your turn: save the good loaves")
    room.says("misses 4 of the 11 good ones", "Stay at degree 1")
    assert (sum(report["confusion"][1]), report["confusion"][1][1]) == (11, 7)
    report = room.solve()
    room.says("All 11 good loaves are found", "scikit-learn fits softmax unless told otherwise")
    assert (report["confusion"][1], app.settings.degree) == ([0, 11, 0], 1)
    X, y = app.dataset.X, app.dataset.y
    theirs = make_pipeline(StandardScaler(), LogisticRegression(C=10, tol=1e-10)).fit(X, y)
    assert app.moment.fit.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-5)


def test_the_probes_card_hides_no_class(start):
    app = start()
    app.push("lesson-softmax")
    app.settle()
    app.press("PgDown")
    app.settle()
    spots = app.dataset.X[app.dataset.y == 1]
    colours = [app.colour_at(*spot).name() for spot in spots]
    assert colours.count(app.canvas.theme.paper) < len(spots) / 4
