"""The Homework menu."""

from collections.abc import Callable, Mapping

from logreg_gui.translation import tr
from logreg_gui.ui.course.teacher import Teacher
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands


class HomeworkMenu(Menu):
    def __init__(
        self,
        commands: Commands,
        session: Session,
        check_code: Callable[[], None],
        check_numbers: Callable[[], None],
        teacher: Teacher,
    ) -> None:
        super().__init__(commands, session)
        code_tip = tr("Find the mistake in your own Python or Octave code.")
        numbers_tip = tr("Compare the cost or the gradient that you got, in any language.")
        hand_out_tip = tr("Save the open lesson for students, without its solutions and answers.")
        mark_tip = tr("Mark a folder of hand-ins against the open lesson.")
        self.fill(
            tr("Home&work"),
            self.add("checkCode", tr("Check my &code"), check_code, tip=code_tip),
            self.add("checkNumbers", tr("Check my &numbers"), check_numbers, tip=numbers_tip),
            None,
            self.add("handOut", tr("&Hand out…"), teacher.hand_out, tip=hand_out_tip, asks=True),
            self.add("markHandIns", tr("&Mark hand-ins…"), teacher.mark, tip=mark_tip, asks=True),
        )

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        return dict.fromkeys(("checkCode", "checkNumbers"), not moment.viewing.presenting)
