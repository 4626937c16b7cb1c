"""What a picture keeps back while a scene's question is open."""

from logreg_gui.ui.state.moment import Moment


def is_asking(moment: Moment) -> bool:
    lesson = moment.viewing.lesson
    return bool(lesson and lesson.is_asking)


def hides_ending(moment: Moment) -> bool:
    """How the training goes on from the playhead would give the answer away."""
    return is_asking(moment) and moment.step != -1


def steps_to_show(moment: Moment) -> slice:
    """Of the kept iterates."""
    return slice(moment.step + 1 if hides_ending(moment) else None)
