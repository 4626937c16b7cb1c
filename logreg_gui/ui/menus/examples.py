"""The Examples menu."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction

from logreg_gui.experiment.examples import EXAMPLES, Generated, example
from logreg_gui.pausing import at_once
from logreg_gui.translation import tr
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.example_edits import another_sample, more_points
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import scaled_font


class ExamplesMenu(Menu):
    def __init__(self, commands: Commands, session: Session, workspace: Workspace) -> None:
        super().__init__(commands, session)
        self._workspace = workspace
        add = self.add
        generated: list[QAction] = []
        measured: list[QAction] = []
        tip = tr("Generated data, and not the file of any course.")
        for key, entry in EXAMPLES.items():
            title = tr(entry.title)
            load = partial(self._open_example, key)
            if isinstance(entry, Generated):
                generated.append(add(f"example-{key}", title, load, tip=tip))
            else:
                measured.append(add(f"example-{key}", title, load, tip=tr(entry.credit)))
        another = add("anotherSample", tr("&Another sample"), partial(another_sample, session), "N")
        more = add("morePoints", tr("&More points"), partial(more_points, session))
        made, real = self._heading(tr("Generated data")), self._heading(tr("Real data"))
        self.fill(tr("E&xamples"), made, *generated, None, real, *measured, None, another, more)

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        is_generated = isinstance(moment.dataset.source.recipe, Generated)
        return dict.fromkeys(("anotherSample", "morePoints"), is_generated)

    def _heading(self, text: str) -> QAction:
        """Not a section of the menu, whose text macOS and some styles leave out."""
        action = QAction(text, self, enabled=False)
        action.setFont(scaled_font(0.9, bold=True))
        return action

    def _open_example(self, key: str) -> None:
        job = at_once(partial(example, key))
        self._workspace.files.read(tr(EXAMPLES[key].title), job, self._workspace.open_experiment)
