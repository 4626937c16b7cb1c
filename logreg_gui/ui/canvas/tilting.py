"""Which picture in three dimensions a moment has, if any. `ui/three_d` draws them."""

from logreg_gui.experiment.documents.display import CANVAS
from logreg_gui.model.losses import MODELS
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.state.moment import Moment

COST_MAP = "costMap"
MOST_TILTED_POINTS = 3000  # of more, a fixed sample is drawn


def has_surface(moment: Moment) -> bool:
    """Whether the canvas shows a plane of two inputs, over which h could rise."""
    part = moment.experiment.slice
    return not part.along_z and Projection(moment.dataset, part).is_plane


def can_tilt(moment: Moment) -> bool:
    hero = moment.viewing.shown_hero
    return hero == COST_MAP or (hero == CANVAS and has_surface(moment))


def can_lift(moment: Moment) -> bool:
    """One plane must be the whole boundary, and a point's place must give all its terms."""
    settings, dataset = moment.settings, moment.dataset
    is_binary = len(dataset.classes) == 2 or (
        len(dataset.classes) > 2
        and moment.viewing.against_rest
        and not MODELS[settings.model].joint
    )
    is_curved = settings.degree > 1 or bool(moment.experiment.term_choices["interactions"])
    is_plain = has_surface(moment) and Projection(dataset, moment.experiment.slice).can_draw
    return is_binary and is_curved and is_plain


def is_tilted(moment: Moment, hero: str = CANVAS) -> bool:
    """An explanation is drawn on the flat picture, and so keeps it flat."""
    viewing = moment.viewing
    explains = viewing.overshoot if hero == COST_MAP else viewing.explanation
    return viewing.three_d and viewing.shown_hero == hero and not explains and can_tilt(moment)


def is_lifted(moment: Moment) -> bool:
    return moment.viewing.lift and is_tilted(moment) and can_lift(moment)


def about_heights(moment: Moment) -> list[str]:
    """The sentences for the tilted canvas's caption."""
    if not is_tilted(moment):
        return []
    sentences = [_about_fit(moment)] if moment.fit else []
    if len(moment.dataset) > MOST_TILTED_POINTS:
        sentences.append(tr("{count:,} of the points are drawn.", count=MOST_TILTED_POINTS))
    return sentences


def _about_fit(moment: Moment) -> str:
    if is_lifted(moment):
        return tr("Each point rises by its curved terms. Up there, the boundary is a flat plane.")
    if not moment.dataset.classes:
        return moment.say(tr("The sheet is h, and each point stands at its y."))
    if moment.is_multiclass and moment.isolated is None:
        return moment.say(tr("The surface is the largest h. Its valleys are the boundaries."))
    return moment.say(tr("The surface is h. The threshold's plane cuts it at the boundary."))
