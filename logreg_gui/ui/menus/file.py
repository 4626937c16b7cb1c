"""The File menu."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from logreg_gui.experiment.examples import empty_canvas
from logreg_gui.files.opening import can_revert
from logreg_gui.translation import tr, without_mnemonic
from logreg_gui.ui.documents.drafts import free_drafts
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.documents.recent import recent_files
from logreg_gui.ui.documents.saver import Saver
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.menus.menu import Key, Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import named, shortened, tooltip
from logreg_gui.ui.widgets.keys import with_aside


class FileMenu(Menu):
    def __init__(
        self,
        commands: Commands,
        session: Session,
        workspace: Workspace,
        opener: Opener,
        saver: Saver,
    ) -> None:
        super().__init__(commands, session)
        self._workspace = workspace
        self._opener = opener
        add = self.add
        self.new = self.submenu(
            tr("&New"),
            add("new", tr("&Two inputs, classes"), partial(self._new, 2, True), Key.New),
            add("newOneInput", tr("&One input, classes"), partial(self._new, 1, True)),
            add("newOneInputNumber", tr("One input, a &number"), partial(self._new, 1, False)),
            add("newTwoInputsNumber", tr("Two inputs, a n&umber"), partial(self._new, 2, False)),
        )
        tip = tr("Open a table or saved work. You can drop a file on the window too.")
        revert = tr("Drop the edits of its rows. Undo brings them back.")
        self.fill(
            tr("&File"),
            self.new,
            add(
                "open",
                tr("&Open…"),
                opener.choose_file,
                Key.Open,
                tip=tip,
                icon="folder-open-outline",
            ),
            self._listing("recent", tr("Open &recent"), self._list_recent),
            self._listing("earlierWork", tr("&Earlier work"), self._list_drafts),
            add("paste", tr("&Paste a table"), opener.importer.paste, Key.Paste),
            add("columns", tr("Choose co&lumns…"), opener.importer.revise, "Ctrl+L", asks=True),
            add(
                "revert",
                tr("Re&vert to the table"),
                opener.importer.revert,
                tip=revert,
                short=tr("Revert"),
            ),
            None,
            add("save", tr("&Save"), saver.save, Key.Save, icon="content-save-outline"),
            add("saveAs", tr("Save &as…"), saver.save_as, "Ctrl+Shift+S"),
            None,
            add("quit", tr("&Quit"), commands.window.close, "Ctrl+Q"),
        )
        commands["quit"].setMenuRole(QAction.MenuRole.QuitRole)

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        return {"revert": can_revert(moment.dataset)}

    def _new(self, inputs: int, classes: bool) -> None:
        self._workspace.open_experiment(empty_canvas(inputs, classes), label=tr("New"))
        self.commands["pointTool"].trigger()

    def _listing(self, name: str, title: str, list_into: Callable[[QMenu], None]) -> QMenu:
        """A menu that is filled as it opens, since other windows add to it."""
        menu = named(self.submenu(title), name, without_mnemonic(title))

        def refill() -> None:
            menu.clear()
            list_into(menu)
            if menu.isEmpty():
                menu.addAction(tr("Nothing yet")).setEnabled(False)

        menu.aboutToShow.connect(refill)
        return menu

    def _list_recent(self, menu: QMenu) -> None:
        for path in recent_files():
            entry = menu.addAction(_entry(path.name), partial(self._opener.open_path, path))
            entry.setToolTip(tooltip(str(path)))

    def _list_drafts(self, menu: QMenu) -> None:
        for draft in free_drafts():
            time = QDateTime.fromSecsSinceEpoch(int(draft.changed))
            when = QLocale().toString(time, QLocale.FormatType.ShortFormat)
            menu.addAction(
                with_aside(_entry(draft.title), when), partial(self._opener.restore, draft.path)
            )


def _entry(text: str) -> str:
    return shortened(text, 60).replace("&", "&&")
