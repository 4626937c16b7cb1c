"""The Data view: the rows, as a table."""

from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.view import PanelView


class DataView(PanelView):
    name, title = "data", "Data"

    def show_moment(self, moment: Moment) -> None:
        self.caption.setText(f"{len(moment.dataset):,}")
