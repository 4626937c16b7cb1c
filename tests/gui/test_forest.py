"""The forest plot, and the hero's place."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from logreg_gui.cli import main
from logreg_gui.files.lessons import folder
from tests.gui.driver import RIGHT
from tests.gui.pseudo_language import ROOT
from tests.gui.test_exporting import texts_in

FORMULA = "lived ~ age + income + sex"
TARGET = "--target", "lived"


@pytest.fixture
def people():
    """Generated, with inputs in very different units."""
    rng = np.random.default_rng(3)
    age, income = rng.normal(40, 11, 300).round(), rng.normal(5e4, 1.1e4, 300).round()
    sex = rng.choice(["f", "m"], 300)
    z = -0.06 * (age - 40) + 6e-5 * (income - 5e4) - 1.2 * (sex == "m") + 0.5
    lived = (z + rng.logistic(size=300) > 0).astype(int)
    return pd.DataFrame({"age": age, "income": income, "sex": sex, "lived": lived})


@pytest.fixture
def path(people, table):
    return table(people.to_csv(index=False))


def rows_of(app):
    app.settle()
    return {row.name: row for row in app.find("forestPlot").drawing.wording.rows}


def numbers_in(row):
    texts = row.cells[0], *row.cells[1].split(" to ")
    return [float(text.replace("−", "-")) for text in texts]


def hero_of(app):
    app.settle()
    shown = [name for name in ("canvas", "hero", "forestView") if app.find(name).isVisible()]
    assert ("canvas" in shown) != ("hero" in shown)
    return shown[-1]


def test_many_inputs_open_on_odds_ratios_for_steps_that_compare(start, people, path):
    app = start(path, *TARGET)
    assert hero_of(app) == "forestView"
    assert app.find("forestView").width() > app.window.width() / 2
    assert app.text("forestTitle") == "Odds ratios for lived = 1"
    peer, rows = smf.logit(FORMULA, people).fit(disp=0), rows_of(app)
    for name, term, step in (("age", "age", 10), ("income", "income", 1e4), ("m", "sex[T.m]", 1)):
        expected = np.exp(step * np.array([peer.params[term], *peer.conf_int().loc[term]]))
        assert numbers_in(rows[name]) == pytest.approx(expected, rel=5e-3)
    assert [rows[name].per for name in ("age", "income", "m")] == ["per 10", "per 10,000", ""]
    assert rows["f"].cells == ("reference",)


def test_a_dot_stands_at_its_ratio_on_a_log_axis_and_says_what_it_means(start, people, path):
    app = start(path, *TARGET)
    plot = app.find("forestPlot")
    ticks = {label: plot.drawing.across(at) for at, label in plot.drawing.axis.ticks}
    theta = smf.logit(FORMULA, people).fit(disp=0).params["sex[T.m]"]
    box = plot.box_of(list(rows_of(app)).index("m"))
    spot = box.center().toPoint()
    spot.setX(round(ticks["1"] + (ticks["1"] - ticks["0.5"]) * theta / np.log(2)))
    image = plot.viewport().grab().toImage()
    assert image.pixelColor(spot.x(), spot.y() - 3) == plot.theme.class_colour(0)
    assert image.pixelColor(spot.x() + 12, spot.y() - 3) != plot.theme.class_colour(0)
    app.hover(plot.viewport(), spot)
    assert app.text("forestCaption").startswith("sex = m multiplies the odds")
    app.press("Up")
    app.settle()
    assert app.text("forestCaption").startswith("One unit more of income")


def test_with_a_penalty_there_are_no_intervals(start, people, path):
    app = start(path, *TARGET, "--lambda", 20)
    X = people[["age", "income"]].assign(m=people.sex == "m").astype(float)
    peer = LogisticRegression(C=1 / 20, tol=1e-10).fit((X - X.mean()) / X.std(ddof=0), people.lived)
    (ratio,) = rows_of(app)["m"].cells
    assert float(ratio) == pytest.approx(np.exp(peer.coef_[0, 2] / X.m.std(ddof=0)), rel=5e-3)
    assert "λ > 0" in app.text("forestCaption")


def test_a_linear_fit_shows_coefficients(start, people, path):
    app = start(path, "--target", "age")
    peer = smf.ols("age ~ income + sex + lived", people).fit()
    expected = [peer.params["lived"], *peer.conf_int().loc["lived"]]
    assert numbers_in(rows_of(app)["lived"]) == pytest.approx(expected, rel=5e-3)
    assert app.text("forestTitle") == "Coefficients for age"
    assert not app.find("rocFigure").isEnabled()


def test_a_term_that_cannot_be_estimated_has_no_dot(start, people, table):
    people.loc[people.index[people.lived == 1][:3], "sex"] = "x"
    rows = rows_of(start(table(people.to_csv(index=False)), *TARGET))
    assert (rows["x"].remark, rows["x"].cells) == ("cannot be estimated", ())
    assert 0.1 < float(rows["m"].cells[0]) < 1


def test_separable_classes_give_no_plot_until_the_remedy(start, people, table):
    people["lived"] = 1 * (people.age + people.income / 1000 > 90)
    app = start(table(people.to_csv(index=False)), *TARGET)
    assert app.find("forestPlot").drawing is None
    app.type("lambda", 1)
    assert float(rows_of(app)["age"].cells[0]) > 1


def test_one_vs_all_follows_the_chosen_class(start, people, table):
    people["lived"] = np.where(people.index % 3, people.lived, 2)
    app = start(table(people.to_csv(index=False)), *TARGET)
    app.press("2")
    peer = smf.logit(FORMULA, people.assign(lived=1 * (people.lived == 1))).fit(disp=0)
    ratio = numbers_in(rows_of(app)["m"])[0]
    assert ratio == pytest.approx(np.exp(peer.params["sex[T.m]"]), rel=5e-3)
    assert app.text("forestTitle") == "Odds ratios for lived = 1, against the rest"


def test_the_slice_is_one_click_away_and_the_tools_agree(start, path):
    app = start(path, *TARGET)
    assert not any(app.find(name).isChecked() for name in ("probeTool", "pointTool"))
    assert not app.find("zoomIn").isEnabled()
    assert not app.find("across").isVisible()
    app.push("switchHero")
    assert hero_of(app) == "canvas"
    assert app.find("probeTool").isChecked()
    assert app.find("across").isVisible()
    app.push("switchHero")
    assert hero_of(app) == "forestView"
    app.press("P")
    assert hero_of(app) == "canvas"
    app.click(*app.dataset.X[app.dataset.X[:, 0].argmax(), :2], RIGHT)
    app.press("O")
    assert hero_of(app) == "forestView"
    assert app.find("edits").isVisible()
    assert app.text("edits") == "1 point deleted"


@pytest.mark.parametrize("key", ["G", "V"])
def test_guessing_and_side_by_side_borrow_the_place(start, path, key):
    app = start(path, *TARGET)
    app.press(key)
    assert hero_of(app) == "canvas"
    assert not app.find("switchHero").isVisible()
    assert app.find("forestCopy").isEnabled() == (key == "V")
    app.press(key)
    assert hero_of(app) == "forestView"


def test_any_view_can_be_the_hero_and_comes_back_with_saved_work(start, path, tmp_path):
    app = start(path, *TARGET)
    view = app.show("coefficients")
    app.press("Shift+O")
    assert hero_of(app) == "hero"
    assert view.width() > app.window.width() / 2
    app.show("loss")
    app.pick_file("saveAs", tmp_path / "work.logreg")
    app.push("switchHero")
    assert hero_of(app) == "canvas"
    assert app.find("tabs").isAncestorOf(view)
    again = start(str(tmp_path / "work.logreg"))
    assert again.find("hero").isAncestorOf(again.find("coefficientsView"))
    assert again.find("lossView").isVisible()


def test_the_hero_comes_back_with_a_draft(start, path):
    app = start(path, *TARGET)
    app.type("lambda", 2)
    app.settle()
    app.window.close()
    assert hero_of(start()) == "forestView"


def test_each_scene_of_a_lesson_has_its_hero(start, tmp_path, monkeypatch):
    scenes = (
        'hero = "costMap"\nview = "costMap"',
        'hero = "forest"\nanswer = "It is"',
        'hero = "?"',
    )
    (lesson := tmp_path / "heroes.toml").write_text(
        'title = "Heroes"\n[data.moons]\nexample = "moons"\n'
        + "".join(f'[[scene]]\ntitle = "A"\nnote = "B"\n{scene}\n' for scene in scenes)
    )
    monkeypatch.setattr(folder, "_FOLDER", lesson.parent)
    app = start()
    app.push("lesson-heroes")
    app.settle()
    app.press("F5")
    assert hero_of(app) == "hero"
    assert not app.find("tabs").isVisible()
    for hero in ("canvas", "forestView", "canvas"):  # the question, its answer, and no such view
        app.press("PgDown")
        assert hero_of(app) == hero
    assert app.find("zoomIn").isEnabled()


def test_the_enlarged_table_drops_no_column(start, path):
    app = start(path, *TARGET, size=(1024, 700))
    app.show("coefficients")
    grid = app.find("coefficients")
    assert any(map(grid.isColumnHidden, range(7)))
    app.push("enlarge")
    app.settle()
    assert not any(map(grid.isColumnHidden, range(7)))


def test_the_forest_plot_and_the_roc_export_alone(start, people, path, tmp_path):
    app = start(path, *TARGET)
    peer = smf.logit(FORMULA, people).fit(disp=0)
    for name in ("f.png", "f.svg", "f.pdf"):
        app.pick_file("forestFigure", tmp_path / name)
    ratio = f"{np.exp(peer.params['sex[T.m]']):.3f}"
    assert {ratio, "per 10", "reference"} <= set(texts_in(tmp_path / "f.svg"))
    assert (tmp_path / "f.pdf").read_bytes().startswith(b"%PDF")
    app.press("Ctrl+Shift+C")
    app.settle()
    assert QApplication.clipboard().image().size() == QImage(str(tmp_path / "f.png")).size()
    app.pick_file("rocFigure", tmp_path / "roc.svg")
    texts = texts_in(tmp_path / "roc.svg")
    assert f"training, AUC {roc_auc_score(people.lived, peer.predict()):.3f}" in texts
    assert "precision" not in texts
    for plot, same in (("forest", "f.svg"), ("roc", "roc.svg")):
        main([path, "--plot", plot, "--figure", str(tmp_path / "cli.svg")])
        assert texts_in(tmp_path / "cli.svg") == texts_in(tmp_path / same)
    main([path, "--figure", str(tmp_path / "cli.svg")])
    assert "A slice" in "".join(texts_in(tmp_path / "cli.svg"))


def test_the_title_is_whole_beside_the_editor(start):
    app = start(str(ROOT / "resources/examples/iris.csv"), "--target", "species", size=(1290, 740))
    app.push("addScene")
    app.settle()
    QApplication.processEvents()
    title = app.find("forestTitle")
    assert title.isVisible()
    assert title.fontMetrics().horizontalAdvance(title.text()) > title.width()
    assert title.height() >= title.heightForWidth(title.width()) > title.fontMetrics().height()
