import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from logreg_gui.ui.look.theme import LIGHT

A = "<b>x</b>,y\n1,0\n2,1\n3,0\n4,1\n"


def texts_in(svg):
    return [
        "".join(node.itertext()) for node in ElementTree.parse(svg).iterfind(".//{*}path/{*}desc")
    ]


def colours_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return set(np.unique(np.frombuffer(image.constBits(), np.uint32)).tolist())


def looks_of(view):
    places = [child.geometry() for child in view.findChildren(QWidget) if child.isVisible()]
    return places, view.grab().toImage().pixelColor(1, view.height() // 2)


def test_the_canvas_as_png_svg_and_pdf_is_light_whatever_the_theme(start, table, tmp_path):
    app = start(table(A))
    app.push("darkTheme")
    for name in ("f.png", "f.svg", "f.pdf"):
        app.pick_file("canvasFigure", tmp_path / name)
    image = QImage(str(tmp_path / "f.png"))
    assert image.width() >= 2000
    assert image.pixelColor(2, 2) == QColor("white")
    assert {LIGHT.class_colour(0).rgb(), LIGHT.class_colour(1).rgb()} <= colours_of(image)
    texts = "".join(texts_in(tmp_path / "f.svg"))
    assert all(words in texts for words in ("<b>x</b>", "−2.27", "y = 1", "λ = 0", "x = 2.5"))
    assert (tmp_path / "f.pdf").read_bytes().startswith(b"%PDF")


def test_every_view_makes_a_figure_and_is_left_as_it_was(start, tmp_path):
    app = start("--max-iterations", 50)
    app.push("toEnd")
    app.push("darkTheme")
    for name in [view.name for view in app.views]:
        view = app.show(name)
        before = looks_of(view)
        app.push("viewCopy")
        app.settle()
        image = QApplication.clipboard().image()
        assert image.pixelColor(2, 2) == QColor("white"), name
        assert len(colours_of(image)) > 50, name
        assert looks_of(view) == before, name
    app.show("weights")
    app.pick_file("viewFigure", tmp_path / "weights.svg")
    assert "x₂³" in "".join(texts_in(tmp_path / "weights.svg"))
    app.pick_file("costFigure", tmp_path / "cost.svg")
    assert "loss, held out" in texts_in(tmp_path / "cost.svg")


@pytest.mark.parametrize("cover", ["checkCode", "guess", "sideBySide", "lesson-squared-error"])
@pytest.mark.parametrize("action", ["viewFigure", "viewCopy"])
def test_a_tab_that_is_out_of_sight_gives_no_blank_figure(start, cover, action):
    app = start()
    view = app.show("degreeSweep")
    app.push(cover)
    app.settle()
    QApplication.clipboard().setText("as before")
    app.push(action)
    assert not view.query.busy  # it may take minutes, and its Cancel is out of sight too
    assert not any(map(QFileDialog.isVisible, app.window.findChildren(QFileDialog)))
    app.settle()
    assert "out of sight" in app.text("verdict")
    assert app.find("verdict").isVisible()
    assert QApplication.clipboard().text() == "as before"


def test_spreadsheets_and_a_script(start, table, tmp_path, capsys):
    app = start(table(A))
    app.pick_file("export-coefficients", tmp_path / "c.csv")
    assert pd.read_csv(tmp_path / "c.csv")["theta"][1] == pytest.approx(0.908184, abs=1e-6)
    app.pick_file("export-numpy", tmp_path / "fit.py")
    runpy.run_path(str(tmp_path / "fit.py"), run_name="__main__")
    assert "0.58687" in capsys.readouterr().out


def test_new_rows_are_predicted(start, table, tmp_path):
    app = start(table(A))
    app.pick_file("predictNewRows", table("id,<b>x</b>\n007,3\n008,?\n", "new.csv"))
    app.pick_file(None, tmp_path / "out.csv")
    first, second = (tmp_path / "out.csv").read_text("utf-8").splitlines()[1:]
    assert first.startswith("007,3,0.6116")
    assert second.startswith("008,")
    assert "1 row" in app.text("verdict")


def test_a_new_row_in_another_unit_is_not_predicted(start, table, tmp_path):
    app = start(table("x,y\n1 mm,0\n2 mm,1\n3 mm,0\n4 mm,1\n"))
    app.pick_file("predictNewRows", table("x\n3 cm\n4 cm\n5 cm\n3 mm\n", "new.csv"))
    app.pick_file(None, tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    assert lines[1].startswith("3 cm,,,“x” is not written in “mm”")
    assert lines[4].startswith("3 mm,0.6116")


def test_saving_under_the_tables_name_spares_the_table(start, table):
    path = Path(table(A, "table.dat"))
    app = start(path)
    app.pick_file("save", path.with_suffix(""))
    assert (path.read_text(), path.with_suffix(".logreg").exists()) == (A, True)


def test_figures_of_tables_hold_what_the_panel_has_no_room_for(start, table, tmp_path):
    names = [f"a rather long name, number {j}" for j in range(8)]
    rows = np.random.default_rng(0).integers(0, 2, (60, 9))
    lines = [[*names, "y"], *rows.astype(str)]
    app = start(table("\n".join(map(";".join, lines))), "--target", "y")
    for name in ("data", "coefficients"):
        app.show(name)
        app.pick_file("viewFigure", tmp_path / f"{name}.svg")
        assert set(names) <= set(texts_in(tmp_path / f"{name}.svg")), name
    assert "25 of 60 rows" in "".join(texts_in(tmp_path / "data.svg"))
