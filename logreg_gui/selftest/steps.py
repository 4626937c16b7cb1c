"""What the self-test does, in order. Between them the steps reach every late import."""

import pkgutil
from importlib import import_module
from math import isclose
from typing import Any

from PySide6.QtCore import QTranslator
from PySide6.QtWidgets import QApplication

import logreg_gui
from logreg_gui.catalogues import catalogue_of, languages
from logreg_gui.files.exports import EXPORTS
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.homework.checking import check
from logreg_gui.model.fitting.options import suits
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.pausing import finish
from logreg_gui.selftest import samples
from logreg_gui.selftest.driver import Driver, expect
from logreg_gui.ui.process.language import qt_catalogue
from logreg_gui.ui.views.formulas import FormulaSheet
from logreg_gui.ui.views.view import all_views, reveal

SIGNATURES = {".png": b"\x89PNG", ".svg": b"<?xml", ".pdf": b"%PDF"}


def open_the_window(driver: Driver) -> None:
    driver.wait_until(driver.window.windowHandle().isExposed)
    expect(driver.report()["status"] == "converged", "The first example did not converge.")
    expect(not driver.window.windowIcon().pixmap(32).isNull(), "The icon cannot be drawn.")
    expect(driver.window.fontMetrics().inFontUcs4(ord("θ")), "No font has Greek letters.")


def take_a_click(driver: Driver) -> None:
    before = driver.report()["rows"]
    driver.click_canvas()
    expect(driver.report()["rows"] == before + 1, "The click added no point.")


def show_every_view(driver: Driver) -> None:
    for view in all_views(driver.window):
        reveal(driver.window, view.name)
        driver.settle()
        view.grab()


def typeset_the_formulas(driver: Driver) -> None:
    driver.push("showEquation")
    pictures = driver.find(FormulaSheet, "formulas").pictures
    expect(pictures and all(svg.isValid() for _, svg in pictures), "No formula was typeset.")
    driver.close_dialog("fullEquation")


def open_every_example(driver: Driver) -> None:
    for name in driver.actions("example-"):
        driver.push(name)
        expect(driver.report()["fits"], f"{name} was not fitted.")


def read_a_workbook_and_other_tables(driver: Driver) -> None:
    for write in (samples.matlab, samples.spss, samples.text, samples.workbook):
        driver.push("new")
        _expect_known_fit(driver.open(path := write(driver.folder)), path.name)


def train_with_every_optimizer(driver: Driver) -> None:
    for key in reversed(OPTIMIZERS):
        if suits(key, "logistic"):
            _expect_known_fit(driver.change(optimizer=key), key)
    expect(driver.change(degree=3)["status"] == "separable", "A perfect split went unnoticed.")
    driver.push("undo")


def export_figures_and_tables(driver: Driver) -> None:
    for suffix, signature in SIGNATURES.items():
        figure = driver.write("canvasFigure", f"figure{suffix}")
        expect(figure.startswith(signature), f"The figure is no {suffix} file.")
    expect(driver.write("animate-training", "training.gif").startswith(b"GIF"), "There is no GIF.")
    for key, export in EXPORTS.items():
        expect(driver.write(f"export-{key}", key + export.suffix), f"The {key} file is empty.")


def save_and_open_again(driver: Driver) -> None:
    driver.write("saveAs", "work.logreg")
    driver.push("new")
    _expect_known_fit(driver.open(driver.folder / "work.logreg"), "The saved work")


def play_a_lesson(driver: Driver) -> None:
    """The first to its end. The others are opened, in case a file is missing."""
    lessons = [f"lesson-{key}" for key in lesson_files()]
    expect(lessons, "There are no lessons.")
    for name in reversed(lessons):
        driver.push(name)
    lesson, passed = driver.session.viewing.lesson, set()
    scenes = len(lesson.scenes) if lesson else 1
    for _ in range(2 * scenes):  # a scene may ask before it shows
        if lesson := driver.session.viewing.lesson:
            passed.add(lesson.index)
        driver.window.grab()
        driver.push("nextScene")
    expect(len(passed) == scenes, f"{len(passed)} of {scenes} scenes were shown.")
    expect(b"<img" in driver.write("publish", "lesson.html"), "The lesson's page has no picture.")
    driver.push("leaveLesson")


def check_homework(driver: Driver) -> None:
    report = finish(check([samples.homework(driver.folder)]))
    found = {result.name: (result.status, result.keys) for result in report.results}
    due = {"sigmoid": ("right", []), "cost": ("wrong", ["log_base"]), "cost_reg": ("right", [])}
    expect(found == due, f"The check of homework gave {found}. {' '.join(report.notes)}")


def show_the_help(driver: Driver) -> None:
    for action, dialog in (("guide", "manualWindow"), ("about", "aboutBox")):
        driver.push(action)
        driver.close_dialog(dialog)
    QApplication.sendPostedEvents()


def find_every_language(_: Driver) -> None:
    for code in languages()[1:]:
        expect(catalogue_of(code).gettext("&File") != "&File", f"{code} has no catalogue.")
        expect(QTranslator().load(qt_catalogue(code)), f"Qt has no catalogue for {code}.")


def import_every_module(_: Driver) -> None:
    for module in pkgutil.walk_packages(logreg_gui.__path__, "logreg_gui."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    # Few data sets need SciPy's linear programs, and no step above can count on it.
    from scipy.optimize import linprog

    expect(linprog([1], bounds=[(2, 3)]).fun == 2, "A linear program went wrong.")


def _expect_known_fit(report: dict[str, Any], subject: str) -> None:
    costs = [fit["cost"] for fit in report["fits"] or ()]
    is_right = len(costs) == 1 and isclose(costs[0], samples.COST, abs_tol=1e-6)
    expect(is_right, f"{subject} gave J = {costs}, not {samples.COST}.")


STEPS = (
    open_the_window,
    take_a_click,
    show_every_view,
    typeset_the_formulas,
    open_every_example,
    read_a_workbook_and_other_tables,
    train_with_every_optimizer,
    export_figures_and_tables,
    save_and_open_again,
    play_a_lesson,
    check_homework,
    show_the_help,
    find_every_language,
    import_every_module,
)
