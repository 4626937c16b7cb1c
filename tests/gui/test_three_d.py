"""Each picture in three dimensions against its formula, and the switch that leads to them."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from scipy.special import expit, logit, softmax

from logreg_gui.experiment.documents.document import Document
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved.store import saving
from logreg_gui.pausing import finish
from logreg_gui.ui.look.theme import LIGHT
from logreg_gui.ui.three_d.camera import Camera, Tilt
from logreg_gui.ui.three_d.painting import paint
from logreg_gui.ui.three_d.scene import Scale, Scene, Surface, interpolated
from logreg_gui.ui.three_d.sight import Horizons
from tests.gui.driver import LEFT, NO_KEYS
from tests.gui.test_exporting import texts_in

RANDOM = np.random.default_rng(3)
X = RANDOM.uniform(-2, 2, (60, 3)).round(3)
NOISE = RANDOM.normal(size=60)
SIDES = (X[:, 0] + X[:, 1] + NOISE > 0).astype(int)


@pytest.fixture
def tilt(start, table):
    """Opens these columns, of which the last is the target, and presses the key."""

    def tilt(columns, *flags, key="U"):
        rows = np.column_stack(columns)
        names = ",".join([*"abc"[: rows.shape[1] - 1], "y"])
        app = start(table("\n".join([names, *(",".join(map(str, row)) for row in rows)])), *flags)
        if app.moment.viewing.hero != "canvas":
            app.push("switchHero")
            app.settle()
        app.press(key)
        return app, app.tilted()

    return tilt


def in_units(scene, points):
    points = points[:, np.isfinite(points).all(axis=0)]
    assert points.size
    return np.array(
        [s.low + p * (s.high - s.low) for s, p in zip(scene.scales, points, strict=True)]
    )


def surface_of(scene):
    heights = scene.surface.heights
    x, y = np.meshgrid(*(np.linspace(0, 1, n) for n in heights.shape[::-1]))
    return in_units(scene, np.array([x.ravel(), y.ravel(), heights.ravel()]))


def line_of(scene, role):
    return in_units(scene, np.hstack([each.points for each in scene.lines if each.role == role]))


def points_of(scene):
    """In the order of the first input, and without the rings."""
    points = in_units(scene, np.hstack([each.points for each in scene.marks if each.marker.fill]))
    return points[:, points[0].argsort()]


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(int)


def pixel_of(cover, *point):
    scene = cover.source()
    shares = (scale.share(value) for scale, value in zip(scene.scales, point, strict=True))
    return QPoint(*map(round, cover.camera(scene).to_pixels(*shares)))


def drawn(scene, angle):
    image = QImage(600, 500, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        paint(painter, QRectF(image.rect()), scene, angle, LIGHT)
    return image


def test_the_ramp_is_h_and_follows_the_threshold_lambda_and_the_guess(tilt):
    app, cover = tilt([X[:, :2], SIDES], "--threshold", 0.7)
    scene, theta = cover.source(), app.moment.fit.theta
    a, b, h = surface_of(scene)
    assert h == pytest.approx(expit(theta[0] + theta[1] * a + theta[2] * b))
    assert pytest.approx(np.c_[X[:, :2], SIDES][X[:, 0].argsort()]) == points_of(scene).T
    a, b, level = line_of(scene, "boundary")
    assert theta[0] + theta[1] * a + theta[2] * b == pytest.approx(logit(0.7))
    assert [*set(level), scene.plane.height] == [0.7, 0.7]
    app.type("lambda", 1000)
    app.settle()
    assert np.ptp(cover.source().surface.heights) < 0.2 * np.ptp(h)
    app.push("guess")
    app.settle()
    hidden = cover.source()
    assert (hidden.surface, [line.role for line in hidden.lines]) == (None, ["stems"])
    assert all(marks.marker.fill for marks in hidden.marks)  # no rings
    app.sweep(cover, pixel_of(cover, -1, 1, 0.7), pixel_of(cover, 1, -1, 0.7))
    app.settle()
    ends = line_of(cover.source(), "sketch").T[[0, -1]]
    assert ends == pytest.approx(np.array([[-1, 1, 0.7], [1, -1, 0.7]]), abs=0.04)


def test_a_number_has_a_sheet_with_each_residual(tilt):
    y = 3 + X[:, 0] - X[:, 1] / 2 + NOISE
    _, cover = tilt([X[:, :2], y])
    scene, design = cover.source(), np.c_[np.ones(60), X[:, :2]]
    theta = np.linalg.lstsq(design, y)[0]
    a, b, h = surface_of(scene)
    assert h == pytest.approx(theta[0] + theta[1] * a + theta[2] * b)
    stems = line_of(scene, "residuals")[2].reshape(60, -1)
    assert stems[:, [0, -1]] == pytest.approx(np.c_[y, design @ theta])


def test_three_classes_have_the_largest_h_or_that_of_one(tilt):
    classes = np.digitize(X[:, 0] + NOISE, [-0.7, 0.7])
    app, cover = tilt([X[:, :2], classes], "--model", "softmax", "--lambda", 1)
    a, b, height = surface_of(cover.source())
    h = softmax(app.moment.fit.theta @ [np.ones(len(a)), a, b], axis=0)
    assert height == pytest.approx(h.max(axis=0))
    app.push("againstRest")
    app.settle()
    assert surface_of(cover.source())[2] == pytest.approx(h[0])
    assert list(points_of(cover.source())[2]) == list(classes[X[:, 0].argsort()] == 0)


def test_a_slice_holds_the_other_input_at_its_median(tilt):
    app, cover = tilt([X, SIDES], "--target", "y")
    a, b, h = surface_of(cover.source())
    held = np.full(len(a), np.sort(X[:, 2])[29])
    assert h == pytest.approx(expit(app.moment.fit.theta @ [np.ones(len(a)), a, b, held]))


@pytest.mark.parametrize(("shift", "is_inside"), [(0, True), (0, False), (2000, True)])
def test_the_lifts_plane_parts_the_points_as_the_fit_does(tilt, shift, is_inside):
    ring = (np.hypot(X[:, 0] - 0.3, X[:, 1]) + NOISE / 4 < 1.4) == is_inside
    flags = "--degree", 2, "--lambda", 0.1, "--threshold", 0.6
    app, cover = tilt([X[:, :2] + shift, ring], *flags, key="Shift+U")
    scene, theta = cover.source(), app.moment.fit.theta
    a, b, height = points_of(scene)
    flat, curved = theta[:3] @ [np.ones(60), a, b], theta[3:] @ [a * a, a * b, b * b]
    sign = -1 if is_inside else 1  # a bowl either way
    if not shift:
        assert height == pytest.approx(sign * curved)
    x, y, z = (scale.share(each) for scale, each in zip(scene.scales, (a, b, height), strict=True))
    over = (z - scene.plane.heights_at(x, y)) * (scene.scales[2].high - scene.scales[2].low)
    assert sign * over == pytest.approx(flat + curved - logit(0.6), abs=1e-4)
    a, b, _ = line_of(scene, "boundary")
    h = expit(theta @ [np.ones(len(a)), a, b, a * a, a * b, b * b])
    assert h == pytest.approx(0.6, abs=0.002)


def test_the_bowl_is_j_with_the_ball_at_the_playhead(start, table):
    x, y = X[:, 0], SIDES
    rows = "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))
    app = start(table("x,y\n" + rows), "--no-scale", "--optimizer", "gd", "--alpha", 1)
    assert not app.find("threeD").isEnabled()
    assert "needs" in app.find("threeD").text()
    app.show("costMap")
    app.push("viewHero")
    app.settle()
    app.press("U")
    cover = app.tilted("costMap")

    def cost(first, second):
        z = first + np.multiply.outer(x, second)
        return (np.logaddexp(0, z).T - z.T * y).mean(axis=-1)

    first, second, height = surface_of(cover.source())
    assert height == pytest.approx(cost(first, second))
    app.push("rewind")
    app.push("step")
    app.wait_until(lambda: app.moment.step == 1)
    theta = np.mean(y - 0.5), np.mean((y - 0.5) * x)  # one step from zeros
    ball = in_units(cover.source(), cover.source().marks[-1].points)[:, 0]
    assert ball == pytest.approx([*theta, cost(*theta)], abs=1e-3)
    assert line_of(cover.source(), "path")[:2, -1] == pytest.approx(theta)
    QTest.mouseClick(cover, LEFT, NO_KEYS, pixel_of(cover, 0.3, 1.2, cost(0.3, 1.2)))
    app.settle()
    assert app.moment.fit.thetas_at(0)[0] == pytest.approx([0.3, 1.2], abs=0.05)


@pytest.mark.parametrize("angle", [(-30, 25), (0, 10), (90, 40), (140, 15)])
def test_what_is_hidden_is_what_a_ray_to_the_viewer_cannot_leave(angle):
    def hills(x, y):
        return 0.5 + 0.4 * np.sin(6 * x) * np.cos(5 * y)

    camera = Camera((0, 0), (500, 500, 300), *np.radians(angle))
    grid = hills(*np.meshgrid(*[np.linspace(0, 1, 100)] * 2))
    x, y, z = points = np.random.default_rng(0).uniform(0.05, 0.95, (3, 500))
    turn, elevation = np.radians(angle)
    towards = np.array([np.sin(turn) / 500, -np.cos(turn) / 500, np.tan(elevation) / 300])
    ray = points[..., None] + towards[:, None, None] * np.arange(700)
    over = np.where((np.abs(ray[:2] - 0.5) <= 0.5).all(axis=0), ray[2] - hills(*ray[:2]), np.nan)
    low, high = np.nanmin(over, axis=1), np.nanmax(over, axis=1)
    is_clear = np.abs([low, high, z - interpolated(grid, x, y)]).min(axis=0) > 0.04
    right, away = camera.turned(x, y)
    hidden = Horizons(grid, camera, 300, 150).hides(right, away, camera.rise(away, z), 1)
    assert 30 < hidden[is_clear].sum() < is_clear.sum() - 30
    assert list(hidden[is_clear]) == list((low * high < 0)[is_clear])


def test_a_hill_covers_the_ground_behind_it_on_any_thread(qapp):
    y = np.tile(np.linspace(0, 1, 101)[:, None], 101)
    colours = np.where(y < 0.5, 0xFFFF0000, 0xFF0000FF).astype(np.uint32)
    surface = Surface(np.exp(-(((y - 0.3) / 0.1) ** 2)), colours, colours)
    scene = Scene((Scale("x", 0, 1, ()),) * 3, surface)
    for angle, is_covered in (((0, 20), True), ((180, 20), False)):
        camera = Camera.framing(QRectF(0, 0, 600, 500), 1, angle, None)
        with ThreadPoolExecutor() as pool:
            image = pool.submit(drawn, scene, angle).result()
        colour = image.pixelColor(*map(round, camera.to_pixels(0.5, 0.7, 0)))
        assert (colour.red() > 150, colour.blue() > 150) == (is_covered, not is_covered)


def test_the_tilt_starts_from_the_flat_picture_and_returns_to_it(start):
    app = start()
    flat = pixels_of(app.canvas.viewport().grab().toImage())
    spots = [(a, b, app.pixel(a, b)) for a, b in app.dataset.X[:5]]
    app.press("U")
    app.wait_until(lambda: app.moment.viewing.three_d)
    motion, cover = app.find("tiltMotion"), app.find("canvasInThreeD")
    motion.pause()  # at once, since a busy machine may take longer to settle than it to tilt
    app.settle()
    motion.setCurrentTime(0)
    assert np.array_equal(pixels_of(cover.grab().toImage()), flat[: cover.height()])
    for a, b, pixel in spots:  # and so does the scene, into which that picture fades
        assert (pixel_of(cover, a, b, 1) - pixel).manhattanLength() <= 2
    motion.resume()
    assert app.tilted().risen == 1
    app.press("U")
    assert app.tilted().isHidden()


def test_a_scenes_bowl_rises_from_its_own_map_which_comes_after_the_tilt_has_begun(start, table):
    lesson = """title = "Bowls"
        data.near = { inputs = ["x"], rows = [[0, 0], [1, 1], [2, 0], [3, 1]] }
        data.far = { inputs = ["x"], rows = [[70, 1], [71, 0], [72, 1], [73, 0]] }
        [[scene]]
        data = "near"
        hero = "costMap"
        [[scene]]
        data = "far"
        hero = "costMap"
        settings = { scale = false }
        three_d = true"""
    app = start(table(lesson, "bowls.toml"))
    app.press("PgDown")
    app.wait_until(lambda: app.moment.viewing.three_d)
    motion, cover = app.find("tiltMotion"), app.find("costMapInThreeD")
    motion.pause()
    app.settle()
    motion.setCurrentTime(0)
    scene, chart = cover.source(), cover.plot
    for corner in (0, 1):
        flat = cover.flat_pixel(scene, corner, corner)
        tilted = cover.camera(scene).to_pixels(corner, corner, 0)
        assert tilted == pytest.approx(flat.toTuple(), abs=2)
    flat = pixels_of(chart.viewport().grab().toImage())
    assert np.array_equal(pixels_of(cover.grab().toImage()), flat)


def test_a_click_adds_a_point_where_none_is_in_view(start):
    app = start("--degree", "1")
    app.canvas.show_edges((5, 6, 5, 6))
    app.press("U")
    cover, before = app.tilted(), len(app.dataset)
    scene = cover.source()
    pixel = cover.camera(scene).to_pixels(0.5, 0.5, scene.surface.heights_at(0.5, 0.5))
    QTest.mouseClick(cover, LEFT, NO_KEYS, QPoint(*map(round, pixel)))
    app.settle()
    assert app.dataset.X[before:].tolist() == [pytest.approx([5.5, 5.5], abs=0.05)]


def test_it_turns_and_is_saved_and_exported_at_its_angle(tilt, start, tmp_path):
    app, cover = tilt([X[:, :2], SIDES])
    (turn, elevation), data = app.moment.viewing.angle, app.dataset
    app.sweep(cover, QPoint(300, 200), QPoint(200, 250))
    for key in ("Right", "Up", "Return"):
        app.press(key)
    app.settle()
    angle = turn + 30 - 5, elevation + 15 - 5
    assert (app.moment.viewing.angle, app.dataset) == (angle, data)
    for name in ("f.png", "f.svg", "f.pdf"):
        app.pick_file("canvasFigure", tmp_path / name)
    assert {"h = 0.5", "0.75", "x₁: a"} <= set(texts_in(tmp_path / "f.svg"))
    assert b"/Image" in (tmp_path / "f.pdf").read_bytes()
    app.pick_file("saveAs", tmp_path / "ramp.logreg")
    assert start(tmp_path / "ramp.logreg").tilted().angle == angle


def test_a_lesson_names_the_lift_and_an_explanation_lays_it_flat(start, table, tmp_path):
    lesson = """title = "Ring"
        data.none = {}
        [[scene]]
        settings = { degree = 2, by_hand = true }
        theta = [9, 0, 0, -1, 0, -1]
        frame = [-4, 4, -4, 4]
        three_d = true
        lift = true
        angle = [40, 12]"""
    work = Document.of_lesson(read_lesson(Path(table(lesson, "ring.toml"))))
    finish(saving(work, tmp_path / "ring.logreg"))
    app = start(tmp_path / "ring.logreg")
    cover = app.tilted()
    assert (cover.angle, app.find("lift").isChecked()) == ((40, 12), True)
    upright = cover.source().scales[2]
    assert (upright.title, upright.high) == ("x₁² + x₂²", pytest.approx(16))
    assert line_of(cover.source(), "boundary")[2] == pytest.approx(9)
    app.push("explainLikelihood")
    assert app.tilted().isHidden()
    assert not app.find("threeD").isChecked()


@pytest.mark.parametrize("side", [0, -5, 1e300, np.nan])
def test_a_tilt_from_a_plot_without_a_sensible_size_is_painted(tilt, side):
    _, cover = tilt([X[:, :2], SIDES])
    scene, pictures = cover.source(), []
    for flat in (QRectF(0, 0, side, side), QRectF(0, 0, 0.5, 0.5)):
        image = QImage(400, 300, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            paint(painter, QRectF(image.rect()), scene, scene.angle, LIGHT, Tilt(0, flat))
        pictures.append(pixels_of(image))
    assert np.array_equal(*pictures)
    assert np.ptp(pictures[0]) > 0
