"""The Data view's figure: as much of the table as a slide holds, and how much that is."""

from PySide6.QtCore import Qt

from logreg_gui.translation import paragraph, plural
from logreg_gui.ui.views.data.columns import row_column
from logreg_gui.ui.views.data.model import DataModel
from logreg_gui.ui.views.table_figure import TableFigure

MOST_ROWS, MOST_COLUMNS = 25, 20
LONGEST_NAME = 40  # more than on the screen, where a tooltip has the rest


def figure_of(model: DataModel, top: int) -> TableFigure:
    """The rows from the place `top` on, in their present order."""
    count = model.rowCount()
    columns = model.columns[:MOST_COLUMNS]
    top = max(min(top, count - MOST_ROWS), 0)
    places = range(top, min(top + MOST_ROWS, count))
    rows = [[model.title(column, LONGEST_NAME) for column in (row_column(), *columns)]]
    for place in places:
        cells = (model.cell(place, index)[1] for index in range(len(columns)))
        rows.append([model.headerData(place, Qt.Orientation.Vertical), *cells])
    names = {"title": model.contents.dataset.source.title, "shown": len(places)}
    if len(places) < count:
        size = plural(
            "{title}: {shown} of {n:,} row.", "{title}: {shown} of {n:,} rows.", count, **names
        )
    else:
        size = plural("{title}: {n:,} row.", "{title}: {n:,} rows.", count, **names)
    more = len(model.columns) - len(columns)
    cut = plural("The last column is left out.", "The last {n:,} columns are left out.", more)
    return TableFigure(rows, paragraph(size, cut if more else ""))
