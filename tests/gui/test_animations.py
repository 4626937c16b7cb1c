"""Animated GIFs, read back by Qt, which did not write them."""

import numpy as np
import pytest
from PySide6.QtCore import QThread
from PySide6.QtGui import QColor, QImage, QImageReader
from PySide6.QtWidgets import QLabel

from logreg_gui import limits
from logreg_gui.ui.canvas.layers import Layers
from logreg_gui.ui.documents import animations, frames
from logreg_gui.ui.look.theme import PRINT
from tests.gui.driver import wait_for

KINDS = "training", "lam", "degree", "turn"


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return pixels[..., :3].astype(int)


def read(path):
    reader, pictures, delays = QImageReader(str(path)), [], []
    assert reader.loopCount() == -1, "it should go on for ever"
    while not (image := reader.read()).isNull():
        pictures.append(pixels_of(image))
        delays.append(reader.nextImageDelay())
    return pictures, delays


@pytest.fixture
def captions(monkeypatch):
    """The labels of each frame, as it is recorded."""
    seen, record = [], animations.record

    def recording(sheet):
        seen.append([label.text() for label in sheet.findChildren(QLabel) if label.isVisible()])
        return record(sheet)

    monkeypatch.setattr(animations, "record", recording)
    return seen


def offered(app):
    app.settle()
    return [kind for kind in KINDS if app.find(f"animate-{kind}").isEnabled()]


def test_each_is_offered_where_it_applies(start):
    app = start()
    assert offered(app) == ["training", "lam", "degree"]
    app.push("threeD")
    assert offered(app) == list(KINDS)
    app.press("G")  # a hidden fit stays hidden
    assert offered(app) == []
    app.push("new")
    assert offered(app) == []


def test_the_training_has_a_frame_for_each_iteration(start, tmp_path, captions):
    app = start()
    experiment, last = app.window.session.experiment, int(app.moment.fit.iterations[-1])
    app.pick_file("animate-training", path := tmp_path / "training.gif")
    pictures, delays = read(path)
    assert [labels[0] for labels in captions] == [f"Iteration {n}" for n in range(last + 1)]
    assert "J = 0.693" in captions[0][1]  # log 2, at θ = 0
    assert len(pictures) == last + 1
    assert delays[-1] == max(delays) > delays[1]
    assert pictures[0].shape == (600, 800, 3)
    assert path.stat().st_size < 400_000
    # At θ = 0 there is no shade. In the end the top left is blue, with no speckles.
    first, final = (picture[75:95, 110:150].reshape(-1, 3) for picture in pictures[::last])
    assert (first == 255).all()
    assert (final[:, 2] - final[:, 0] > 30).all()
    assert np.ptp(final, axis=0).max() < 6
    assert (pictures[0][-70:-35] == pictures[-1][-70:-35]).all(), "the key should hold still"
    assert app.window.session.experiment is experiment


def test_a_sweep_goes_through_the_values_and_paints_off_the_gui_thread(
    start, tmp_path, captions, monkeypatch
):
    app, draw, painted = start(), Layers.draw, []

    def noting(layers, painter, moment, *rest):
        if layers is not app.canvas.layers:
            painted.append((moment.settings.lam, QThread.isMainThread()))
        draw(layers, painter, moment, *rest)

    monkeypatch.setattr(Layers, "draw", noting)
    app.pick_file("animate-lam", path := tmp_path / "lambda.gif")
    assert [labels[0] for labels in captions[15:19]] == ["λ = 1", "λ = 2", "λ = 5", "λ = 10"]
    assert painted[15:17] == [(1, False), (2, False)]
    assert len(read(path)[0]) == len(painted) == 31
    app.pick_file("canvasFigure", tmp_path / "figure.svg")
    assert painted[31:] == [(app.settings.lam, False)]


def test_a_sweep_of_the_degree_says_where_the_terms_became_too_many(start, tmp_path):
    rows = np.random.default_rng(0).normal(size=(30, 25)).round(2)
    header = ",".join([*(f"x{n}" for n in range(25)), "y"])
    lines = [",".join(map(str, [*row, n % 2])) for n, row in enumerate(rows)]
    (table := tmp_path / "wide.csv").write_text("\n".join([header, *lines]))
    app = start(str(table), "--target", "y", "--lambda", "1")
    app.pick_file("animate-degree", path := tmp_path / "degree.gif")
    assert len(read(path)[0]) == 2  # degree 3 would have 3,276
    assert "It ends at “Degree 2”." in app.moment.notice.text
    assert f"{limits.MAX_TERMS:,}" in app.moment.notice.text


@pytest.mark.parametrize("hero", ["canvas", "costMap"])
def test_a_turn_goes_once_around(start, tmp_path, monkeypatch, captions, hero):
    monkeypatch.setattr(frames, "TURN_FRAMES", 4)
    app = start()
    app.window.session.look(hero=hero)
    app.settle()
    app.push("threeD")
    app.tilted(hero)
    app.pick_file("animate-turn", path := tmp_path / "turn.gif")
    pictures, delays = read(path)
    assert delays == [frames.TURN_MS] * 4
    for one, other in zip(pictures, np.roll(pictures, 1, axis=0), strict=True):
        assert (one != other).any(axis=2).mean() > 0.1
    assert ("A slice" in captions[0][-1]) == (hero == "costMap")


def test_the_training_on_the_cost_map_shows_the_overshoot(start, table, tmp_path):
    rows = table("x,y\n1,0\n2,1\n3,0\n4,1\n")
    app = start(rows, "--no-scale", "--alpha", 3, "--max-iterations", 2)
    app.push("overshoot")
    app.window.session.look(hero="costMap")
    app.settle()
    app.pick_file("animate-training", path := tmp_path / "training.gif")
    pictures, _ = read(path)
    assert len(pictures) == 3
    for picture in pictures[:2]:  # each step raises J, on the map and in the view from the side
        red = np.abs(picture - QColor(PRINT.wrong).getRgb()[:3]).max(axis=2) < 25
        assert min(red[:, :480].sum(), red[:, 520:].sum()) > 100


@pytest.mark.parametrize("closes", [False, True])
def test_it_shows_progress_and_leaves_nothing_when_it_is_stopped(start, tmp_path, closes):
    app, folder = start(), tmp_path / "out"
    folder.mkdir()
    (path := folder / "sweep.gif").write_text("an earlier one")
    files = app.window.workspace.files
    app.push("animate-lam")
    app.find("fileDialog").fileSelected.emit(str(path))
    app.find("fileDialog").close()
    app.wait_until(lambda: app.find("cancel").isVisible() and app.moment.wait.share)
    assert app.moment.wait.text == "Drawing sweep.gif…"
    if closes:
        app.window.close()
    else:
        app.push("cancel")
        wait_for(files.renderer.updated, lambda: not files.renderer.busy)
        files.renderer.close()  # which waits for its thread
    assert list(folder.iterdir()) == [path]
    assert path.read_text() == "an earlier one"


def test_the_theme_makes_no_difference(start, tmp_path):
    app = start("--optimizer", "gd", "--max-iterations", "1")
    for theme in ("light", "dark"):
        app.push(f"{theme}Theme")
        app.settle()
        app.pick_file("animate-training", tmp_path / f"{theme}.gif")
    assert (tmp_path / "light.gif").read_bytes() == (tmp_path / "dark.gif").read_bytes()
