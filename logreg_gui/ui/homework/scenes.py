"""From a mistake to the scene that explains it."""

from logreg_gui.files.lessons.folder import find_scene, title_of
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.state.session import Session


def open_scene(session: Session, opener: Opener, player: LessonPlayer, scene: str) -> None:
    place = find_scene(scene)

    def turn_to_it() -> None:
        player.go_to(place.position)
        session.notices.tell(tr("Leave the lesson to come back to your check."))

    opener.open_lesson(place.key, title_of(place.file), place.file, turn_to_it)
