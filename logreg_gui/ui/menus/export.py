"""The Export menu."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import product

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from logreg_gui.experiment.documents.display import CANVAS, FOREST, PICTURES
from logreg_gui.files.exports import EXPORTS
from logreg_gui.translation import mark, tr
from logreg_gui.ui.canvas.tilting import COST_MAP, is_tilted
from logreg_gui.ui.documents.exporter import Exporter
from logreg_gui.ui.documents.pictures import Figure
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.descent.cost_map import CostMapView
from logreg_gui.ui.widgets.commands import Commands

# They go to the hero, whichever it is.
KEYS = {"Figure": "Ctrl+Shift+E", "Copy": "Ctrl+Shift+C"}
SUBJECTS = {
    "canvas": mark("The canvas"),
    "forest": mark("The forest plot"),
    "pictures": mark("The pictures"),
    "middle": mark("The view in the middle"),
    "roc": mark("The ROC curve"),
    "cost": mark("The cost plot"),
    "view": mark("The open tab"),
}
ANIMATIONS = {
    "training": mark("The &training…"),
    "lam": mark("A &sweep of λ…"),
    "degree": mark("A sweep of the &degree…"),
    "turn": mark("A turn of the &3-D view…"),
}


class ExportMenu(Menu):
    def __init__(
        self,
        commands: Commands,
        session: Session,
        exporter: Exporter,
        figure_of: Callable[[str], Figure],
    ) -> None:
        super().__init__(commands, session)
        self._exporter = exporter
        self._figure_of = figure_of
        tables, scripts = self._text_entries()
        tip = tr("Choose a second table with the same inputs, and then where its predictions go.")
        text = tr("Predictions for &new rows…")
        predict = self.add("predictNewRows", text, exporter.predict, tip=tip)
        self._need_fit = [action.objectName() for action in (*tables, *scripts, predict)]
        self.fill(
            tr("Ex&port"),
            *self._figures(),
            self._animations(),
            *self._lesson_entries(),
            None,
            *tables,
            predict,
            self.submenu(tr("&Script"), *scripts),
        )

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        has_roc = moment.outcome is not None and bool(moment.dataset.classes)
        return {
            **dict.fromkeys(
                (*self._need_fit, "forestFigure", "forestCopy"), moment.fit is not None
            ),
            **dict.fromkeys(("picturesFigure", "picturesCopy"), moment.fit is not None),
            **dict.fromkeys(("rocFigure", "rocCopy"), has_roc),
            **{f"animate-{kind}": _can_animate(kind, moment) for kind in ANIMATIONS},
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        for kind in KEYS:
            self.commands[PICTURES + kind].setVisible(moment.dataset.pixels is not None)
        lesson = moment.viewing.lesson
        self.commands["publish"].setVisible(lesson is not None)
        self.commands["publishAnswers"].setVisible(lesson is not None and not lesson.is_handout)
        hero = moment.viewing.shown_hero
        keyed = hero if hero in (CANVAS, FOREST, PICTURES) else "middle"
        for kind in KEYS:
            self.commands["middle" + kind].setVisible(keyed == "middle")
        for subject, (kind, key) in product((CANVAS, FOREST, PICTURES, "middle"), KEYS.items()):
            self.commands[subject + kind].setShortcut(key if subject == keyed else "")

    def _figures(self) -> tuple[QMenu, QMenu]:
        saves, copies = [], []
        for key, subject in SUBJECTS.items():
            figure = partial(self._figure_of, key)
            save = partial(self._exporter.save_figure, figure, key.replace("middle", "view"))
            copy = partial(self._exporter.copy_figure, figure)
            tip = tr("As PNG, SVG or PDF.")
            # The titles are for the list of keys. In the menus each is called by its subject.
            saves.append(self.add(f"{key}Figure", tr("Save the figure"), save, tip=tip))
            copies.append(self.add(f"{key}Copy", tr("Copy the figure"), copy))
            saves[-1].setText(tr(subject) + "…")
            copies[-1].setText(tr(subject))
        return self.submenu(tr("Save a &figure"), *saves), self.submenu(
            tr("&Copy a figure"), *copies
        )

    def _text_entries(self) -> tuple[list[QAction], list[QAction]]:
        """The tables, and the scripts."""
        tables: list[QAction] = []
        scripts: list[QAction] = []
        for key, export in EXPORTS.items():
            name, is_table = tr(export.title), export.suffix == ".csv"
            title = tr("{name} as CSV…", name=name) if is_table else name + "…"
            action = self.add(f"export-{key}", title, partial(self._exporter.export, key))
            (tables if is_table else scripts).append(action)
        return tables, scripts

    def _animations(self) -> QMenu:
        actions = (
            self.add(f"animate-{kind}", tr(title), partial(self._animate, kind))
            for kind, title in ANIMATIONS.items()
        )
        return self.submenu(tr("&Animated GIF"), *actions)

    def _lesson_entries(self) -> list[QAction]:
        tip = tr("Every scene of the open lesson, as PDF slides or as one HTML page.")
        titles = {
            "publish": tr("&Lesson as slides or a page…"),
            "publishAnswers": tr("Lesson &with its answers…"),
        }
        return [
            self.add(name, title, partial(self._publish, name == "publishAnswers"), tip=tip)
            for name, title in titles.items()
        ]

    def _publish(self, with_answers: bool) -> None:
        from logreg_gui.ui.course.publishing import publishing  # which start-up does without

        if lesson := self._exporter.lesson:
            saving = partial(publishing, lesson, with_answers, self.session.viewing.w_and_b)
            kinds = {".pdf": tr("PDF slides"), ".html": tr("HTML page")}
            name = mark("{work} answers") if with_answers else mark("{work} handout")
            self._exporter.render(tr("Export the lesson"), name, kinds, saving)

    def _animate(self, kind: str) -> None:
        """A sweep is of the canvas, whatever has the middle of the window."""
        is_map = self.session.viewing.shown_hero == COST_MAP and kind in ("training", "turn")
        cost_map = self.commands.window.findChild(CostMapView) if is_map else None
        self._exporter.save_animation(kind, cost_map)


def _can_animate(kind: str, moment: Moment) -> bool:
    fit, viewing = moment.fit, moment.viewing
    if fit is None:
        return False
    if kind == "turn":
        return is_tilted(moment, viewing.shown_hero)
    if kind == "training":
        return len(fit.iterations) > 1
    return not (fit.by_hand or (viewing.comparison and viewing.comparison.setting == kind))
