import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.gui.test_three_d import surface_of


def alone(app, label):
    """h of an ordinary logistic regression, of one class against the rest."""
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / app.settings.lam, tol=1e-10))
    return model.fit(app.dataset.X, app.dataset.y == label).predict_proba(app.dataset.X)[:, 1]


def test_one_vs_all(attend):
    room = attend("one-vs-all")
    app = room.app

    report = room.scene("Three classes, one question")
    room.says(
        "three classes", "class 0 (the circles), or one of the rest", "ordinary logistic regression"
    )
    X, fit = app.dataset.X, app.moment.fit
    assert (len(report["classes"]), app.moment.isolated) == (3, 0)
    assert fit.predict_proba(X)[:, 0] == pytest.approx(alone(app, 0), abs=1e-5)

    report = room.scene("Ask it once for each class")
    room.says("class 1 against the rest", "trained alone on all the points")
    room.says(r"h^{(k)}(x) = g((\theta^{(k)})^T x)", "the square in the toolbar for class 2")
    room.says("a ramp of its own")
    x1, x2, h = surface_of(room.tilted())
    assert h == pytest.approx(fit.predict_proba(np.c_[x1, x2])[:, 1], abs=0.01)
    for label, each in enumerate(report["fits"]):
        h = expit(each["theta"][0] + X @ each["theta"][1:])
        assert h == pytest.approx(alone(app, label), abs=1e-5)
    app.push("class3")
    app.settle()
    assert app.moment.isolated == 2

    room.scene("The most confident wins")
    room.says("the largest $h^{(k)}(x)$", "the top two $h$ tie", "need not be at 0.5")
    assert (fit.predict(X) == fit.predict_proba(X).argmax(axis=1)).all()
    _, second, first = np.sort(fit.predict_proba(app.boundary())).T
    assert second == pytest.approx(first, abs=0.03)
    assert first.min() < 0.3
    room.says("Three straight borders that meet at a point")
    ties = fit.theta[1:] - fit.theta[0]
    meeting = np.linalg.solve(ties[:, 1:], -ties[:, 0])
    assert np.linalg.norm(app.boundary() - meeting, axis=1).min() < 0.05
    assert fit.options.degree == 1

    room.scene("Do they add up?")
    room.says("$x = (0, 0)$", "About 0.6, not 1", "probably not mine", "a sum above 1")
    room.says("Softmax, in lesson 14")
    middle, outside = app.moment.fit.predict_proba([app.moment.viewing.probe, (0, -1.4)])
    assert app.moment.viewing.probe == (0, 0)
    assert middle.sum() == pytest.approx(0.6, abs=0.05)
    assert middle.max() < 0.5
    assert outside.sum() > 1

    room.scene("The class in the middle")
    room.says("raw on the left, burnt on the right", "Neither way")
    X, y = app.dataset.X, app.dataset.y
    assert [label.name for label in app.dataset.classes] == ["raw", "good", "burnt"]
    assert X[y == 0, 0].mean() < X[y == 1, 0].mean() < X[y == 2, 0].mean()
    assert (app.moment.isolated, len(app.boundary())) == (1, 0)
    room.says(r"$h = \frac{1}{3}$ everywhere: the share of good loaves")
    assert app.moment.fit.predict_proba(X)[:, 1] == pytest.approx(1 / 3)
    assert surface_of(room.tilted())[2] == pytest.approx(1 / 3, abs=0.01)
    assert np.mean(y == 1) == pytest.approx(1 / 3)
    assert "".join(app.find("equation").parts()) == "P(y = good) = g( −0.693 + 0 x₁ + 0 x₂ )"
    app.press("T")
    app.settle()
    assert [row[2] for row in app.cells("weights")] == ["−0.6931", "0", "0"]
    assert app.text("weightsCaption").endswith("penalty 0")
    room.says("all 11 are missed")
    assert "“good” against the rest: 11 of 33 training points" in app.text("verdict")

    report = room.scene("Your turn: build the hill")
    room.says("only where both of its rivals are lower still", "some loaves are misjudged")
    rivals = app.moment.fit.predict_proba(X)[:, [0, 2]].max(axis=1)
    assert ((app.moment.fit.predict(X) == 1) == (rivals < 1 / 3)).all()
    assert report["accuracy"] < 0.95
    report = room.solve()
    room.says("Degree 2 is already enough", "rise and fall again", "gets its hill")
    assert (app.settings.degree, report["accuracy"]) == (2, 1)
    before, top, after = app.moment.fit.predict_proba([(20, 200), (40, 200), (60, 200)])[:, 1]
    assert max(before, after) < 0.1 < 0.9 < top
    h = surface_of(room.tilted())[2].reshape(room.tilted().surface.heights.shape)
    assert max(h[[0, -1]].max(), h[:, [0, -1]].max()) < 0.5 < 0.9 < h.max()
