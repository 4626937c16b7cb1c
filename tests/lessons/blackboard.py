"""The lecture's formulas as the notes write them, to hold against the app's fits."""

import numpy as np
from scipy.special import expit as g


def points(app):
    """X with its column of ones, and y."""
    dataset = app.dataset
    return np.column_stack([np.ones(len(dataset)), dataset.X]), dataset.y


def crossing(fit, z=0.0):
    """The x at which a fit of one input has this score."""
    return (z - fit.theta[0]) / fit.theta[1]


def h_at(fit, *xs):
    """The app's own h, for a fit of one input."""
    return fit.family.hypothesis(fit.scores(np.array(xs, float)[:, None])).ravel()


def log_losses(h, y):
    return -(y * np.log(h) + (1 - y) * np.log(1 - h))


def log_cost(theta, X, y):
    return log_losses(g(X @ theta), y).mean()


def curvatures(theta, X):
    """Of the log loss's J, from the flattest direction to the steepest."""
    h = g(X @ theta)
    return np.linalg.eigvalsh(X.T * (h * (1 - h)) @ X / len(X))


def slope(f, at):
    return (f(at + 1e-6) - f(at - 1e-6)) / 2e-6


def path_of(fit):
    """θ at each kept iteration."""
    return np.array([fit.thetas_at(step)[0] for step in range(len(fit.iterations))])


def is_done(app):
    app.settle()
    return "Done" in app.text("taskProgress")
