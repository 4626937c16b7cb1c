"""The loop that people write themselves, tuned: a warm start, cached grid terms and blitting."""

import numpy as np
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtTest import QTest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler


class TunedLoop(FigureCanvasQTAgg):
    def __init__(self, X, y, size):
        super().__init__(Figure())
        self.X, self.y = X, y
        self.inputs = StandardScaler().fit(X)
        self.expand = PolynomialFeatures(6, include_bias=False).fit(X)
        self.model = LogisticRegression(C=1, solver="newton-cholesky", tol=1e-8, warm_start=True)
        self.grid = np.meshgrid(np.linspace(-2, 3, 170), np.linspace(-1.5, 2, 150))
        self.grid_terms = self._terms(np.column_stack([axis.ravel() for axis in self.grid]))
        self.axes = self.figure.add_axes((0.2, 0.1, 0.53, 0.77))  # as large as our canvas
        self.field = self.axes.imshow(
            self.grid[0], "RdBu", vmin=0, vmax=1, extent=(-2, 3, -1.5, 2), origin="lower"
        )
        self.axes.set(aspect="auto", autoscale_on=False)
        self.points = [self.axes.plot([], [], shape, markersize=4)[0] for shape in "o^"]
        self.resize(*size)
        self.show()
        assert QTest.qWaitForWindowExposed(self)
        self.draw()

    def add_point(self, x1, x2):
        self.X, self.y = np.vstack([self.X, [x1, x2]]), np.append(self.y, 0)
        scaler = StandardScaler(copy=False)
        self.model.fit(scaler.fit_transform(self._terms(self.X)), self.y)
        weights = self.model.coef_[0] / scaler.scale_
        z = self.grid_terms @ weights + (self.model.intercept_ - weights @ scaler.mean_)
        z = z.reshape(self.grid[0].shape)
        self.field.set_data(expit(z))
        for label, line in enumerate(self.points):
            line.set_data(*self.X[self.y == label].T)
        contours = self.axes.contour(*self.grid, z, [-2.2, 0, 2.2], colors="k")
        for artist in (self.field, *self.points, contours):
            self.axes.draw_artist(artist)
        contours.remove()
        self.blit(self.axes.bbox)

    def _terms(self, X):
        return self.expand.transform(self.inputs.transform(X))
