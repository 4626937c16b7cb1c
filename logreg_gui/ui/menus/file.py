"""The File menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QMenu

from logreg_gui.experiment.examples import empty_canvas
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.documents.drafts import free_drafts
from logreg_gui.ui.documents.keeper import Keeper
from logreg_gui.ui.documents.recent import recent_files
from logreg_gui.ui.menus.menu import Key, Menu
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets import named, shortened, tooltip


class FileMenu(Menu):
    def __init__(self, commands: Commands, session: Session, keeper: Keeper) -> None:
        super().__init__(commands, session)
        tr, add, self._keeper = self.tr, self.add, keeper
        self.new = self.submenu(
            tr("&New"),
            add("new", tr("&Two inputs, classes"), partial(self._new, 2, True), Key.New),
            add("newOneInput", tr("&One input, classes"), partial(self._new, 1, True)),
            add("newOneInputNumber", tr("One input, a &number"), partial(self._new, 1, False)),
            add("newTwoInputsNumber", tr("Two inputs, a n&umber"), partial(self._new, 2, False)),
        )
        tip = tr("Open a table or saved work. You can drop a file on the window too.")
        self.fill(
            tr("&File"),
            self.new,
            add(
                "open",
                tr("&Open…"),
                keeper.choose_file,
                Key.Open,
                tip=tip,
                icon="folder-open-outline",
            ),
            self._listing("recent", tr("Open &recent"), self._list_recent),
            self._listing("earlierWork", tr("&Earlier work"), self._list_drafts),
            add("paste", tr("&Paste a table"), keeper.importer.paste, Key.Paste),
            add("columns", tr("Choose co&lumns…"), keeper.importer.revise, "Ctrl+L"),
            None,
            add("save", tr("&Save"), keeper.save, Key.Save, icon="content-save-outline"),
            add("saveAs", tr("Save &as…"), keeper.save_as, "Ctrl+Shift+S"),
            None,
            add("quit", tr("&Quit"), commands.window.close, "Ctrl+Q"),
        )

    def _new(self, inputs: int, classes: bool) -> None:
        self.session.edit(self.tr("New"), lambda _: empty_canvas(inputs, classes))
        self.commands["pointTool"].trigger()

    def _listing(self, name: str, title: str, list_into: Callable[[QMenu], None]) -> QMenu:
        """A menu that is filled as it opens, since other windows add to it."""
        menu = named(self.submenu(title), name, title.replace("&", ""))

        def refill() -> None:
            menu.clear()
            list_into(menu)
            if menu.isEmpty():
                menu.addAction(self.tr("Nothing yet")).setEnabled(False)

        menu.aboutToShow.connect(refill)
        return menu

    def _list_recent(self, menu: QMenu) -> None:
        for path in recent_files():
            entry = menu.addAction(_entry(path.name), partial(self._keeper.open_path, path))
            entry.setToolTip(tooltip(str(path)))

    def _list_drafts(self, menu: QMenu) -> None:
        for draft in free_drafts():
            time = QDateTime.fromSecsSinceEpoch(int(draft.changed))
            when = QLocale().toString(time, QLocale.FormatType.ShortFormat)
            menu.addAction(
                f"{_entry(draft.title)}\t{when}", partial(self._keeper.restore, draft.path)
            )


def _entry(text: str) -> str:
    return shortened(text, 60).replace("&", "&&")
