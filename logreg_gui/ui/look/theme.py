"""Every colour and line width, so that light and dark are two values of one theme."""

import re
from dataclasses import dataclass, replace
from importlib.resources import files

from PySide6.QtCore import QDir
from PySide6.QtGui import QColor, QPalette

# By a prefix, since the name of the folder may hold anything that would break a style sheet.
QDir.addSearchPath("resources", str(files("logreg_gui.resources")))


@dataclass(frozen=True)
class Theme:
    paper: str  # behind the canvas and in fields
    panel: str
    button: str
    ink: str
    muted: str
    faint: str  # disabled text
    rule: str
    accent: str
    selected: str
    held_out: str
    wrong: str
    good: tuple[str, str]  # the verdict's text and background
    caution: tuple[str, str]
    bad: tuple[str, str]
    # After Okabe and Ito, to suit colour-blind eyes. Eight colours and seven shapes give 56 pairs.
    classes: tuple[str, ...]
    pins: tuple[str, ...]
    field_strength: float  # of a class's colour where its probability is 1
    boundary_width: float = 2.6
    curve_width: float = 2.0
    point_size: float = 11.0
    ticked: str = "#586174"  # behind a white tick; not blue, which is a class
    rest: str = "#9ba3b0"  # the points of the other classes, under one-vs-all
    highlight: str = "#c4005f"  # around the pointer, and of a sketch
    zoom: float = 1.0

    def zoomed(self, zoom: float) -> "Theme":
        return replace(self, zoom=zoom, point_size=self.point_size * zoom)

    def class_colour(self, style: int) -> QColor:
        return QColor(self.classes[style % len(self.classes)])

    def side_colours(self, styles: tuple[int | None, ...]) -> list[QColor]:
        return [
            QColor(self.rest) if style is None else self.class_colour(style) for style in styles
        ]

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(QColor(self.panel), QColor(self.panel))
        colours = {
            self.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
            self.paper: (role.Base, role.ToolTipBase, role.HighlightedText),
            self.accent: (role.Highlight, role.Link, role.Accent),
            self.muted: (role.PlaceholderText,),
            self.panel: (role.AlternateBase,),
            self.button: (role.Button,),
        }
        for colour, roles in colours.items():
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in colours[self.ink]:
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(self.faint))
        return palette

    def style_sheet(self) -> str:
        return re.sub(r"\d+(?=px)", lambda n: str(round(int(n[0]) * self.zoom)), self._sheet())

    def _sheet(self) -> str:
        return f"""
        #canvasArea, #timelineBar, QToolBar, QMenuBar {{ background: {self.paper}; }}
        QToolBar {{ border: none; border-bottom: 1px solid {self.rule}; padding: 3px 6px;
                    spacing: 2px; }}
        QToolBar::separator {{ background: {self.rule}; width: 1px; margin: 6px 7px; }}
        QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 4px 5px; }}
        QToolButton:hover {{ border-color: {self.rule}; }}
        QToolButton:focus {{ border-color: {self.accent}; }}
        QToolButton:checked, QToolButton:pressed {{ background: {self.selected}; }}
        QToolButton::menu-indicator {{ image: none; }}
        QToolButton[role="link"] {{ color: {self.accent}; padding: 0 4px; }}
        QToolButton[role="way"] {{ color: {self.accent}; background: {self.paper};
                                   border-color: {self.rule}; padding: 0; }}
        QToolButton[role="way"]:hover, QToolButton[role="way"]:focus {{
            border-color: {self.accent}; }}
        QLabel[role="heading"] {{ color: {self.muted}; font-weight: bold; }}
        QLabel[role="sketch"] {{ color: {self.highlight}; font-weight: bold; }}
        QLabel[role="quiet"] {{ color: {self.muted}; }}
        QLabel[role="good"] {{ color: {self.good[0]}; }}
        QLabel[role="caution"] {{ color: {self.caution[0]}; }}
        QLabel[role="bad"] {{ color: {self.bad[0]}; }}
        QFrame[card="good"] {{ background: {self.good[1]}; border-radius: 6px; }}
        QFrame[card="caution"] {{ background: {self.caution[1]}; border-radius: 6px; }}
        QFrame[card="bad"] {{ background: {self.bad[1]}; border-radius: 6px; }}
        QLabel[role="hint"] {{ background: {self.ink}; color: {self.paper}; border-radius: 6px;
                               padding: 6px 12px; }}
        QLineEdit {{ background: {self.paper}; border: 1px solid {self.faint}; border-radius: 3px;
                     padding: 1px 3px; }}
        NumbersField {{ background: {self.paper}; border: 1px solid {self.faint};
                        border-radius: 3px; }}
        QLineEdit:focus, NumbersField:focus {{ border-color: {self.accent}; }}
        QLineEdit:disabled {{ background: {self.panel}; border-color: {self.rule}; }}
        QCheckBox::indicator, QTableView::indicator, QMenu::indicator {{
            width: 13px; height: 13px; background: {self.paper}; border-radius: 2px;
            border: 1px solid {self.faint}; }}
        QCheckBox::indicator:checked, QTableView::indicator:checked, QMenu::indicator:checked {{
            background: {self.ticked}; border-color: {self.muted};
            image: url(resources:tick.svg); }}
        QCheckBox::indicator:focus {{ border-color: {self.accent}; }}
        QCheckBox::indicator:disabled, QMenu::indicator:disabled {{ border-color: {self.rule}; }}
        QCheckBox::indicator:checked:disabled {{ background: {self.faint}; }}
        QRadioButton::indicator {{ width: 12px; height: 12px; border-radius: 7px;
                                   background: {self.paper}; border: 1px solid {self.faint}; }}
        QRadioButton::indicator:checked {{ width: 6px; height: 6px;
                                           border: 4px solid {self.accent}; }}
        QPlainTextEdit[role="field"] {{ background: {self.paper}; border-radius: 3px;
                                        border: 1px solid {self.faint}; }}
        QPlainTextEdit[role="field"]:focus {{ border-color: {self.accent}; }}
        #noteBar {{ background: {self.paper}; border-top: 1px solid {self.rule}; }}
        #editsBadge {{ background: {self.caution[1]}; border: 1px solid {self.caution[0]};
                       border-radius: 6px; }}
        #edits {{ color: {self.caution[0]}; }}
        #note {{ background: {self.paper}; }}
        #shortcutsCard {{ background: {self.paper}; border: 2px solid {self.accent};
                          border-radius: 8px; }}
        QSlider {{ min-height: 20px; }}
        QSlider::groove {{ height: 4px; border-radius: 2px; background: {self.rule}; }}
        QSlider::sub-page {{ border-radius: 2px; background: {self.accent}; }}
        QSlider::handle {{ width: 12px; margin: -6px 0; border-radius: 7px;
                           background: {self.paper}; border: 2px solid {self.accent}; }}
        QSlider::handle:focus {{ background: {self.accent}; }}
        QSlider[idle="true"]::sub-page {{ background: {self.rule}; }}
        QSlider[idle="true"]::handle {{ border-color: {self.faint}; }}
        QSlider::sub-page:disabled {{ background: {self.rule}; }}
        QSlider::handle:disabled {{ background: {self.panel}; border-color: {self.rule}; }}
        QTabWidget::pane {{ border: none; border-top: 1px solid {self.rule}; }}
        QTabBar::tab {{ color: {self.muted}; padding: 5px 7px; border: none; }}
        QTabBar::tab:selected {{ color: {self.ink}; border-bottom: 2px solid {self.accent}; }}
        QTabWidget[role="inner"]::pane {{ border: none; }}
        QTabBar[role="inner"]::tab {{ padding: 2px 9px; margin: 4px 2px 2px 0;
                                      border-radius: 5px; }}
        QTabBar[role="inner"]::tab:selected {{ background: {self.selected}; border: none; }}
        QTabBar::tab:focus {{ color: {self.accent}; }}
        QTableView {{ background: {self.panel}; border: none;
                      selection-background-color: {self.selected}; selection-color: {self.ink}; }}
        QHeaderView, QHeaderView::section, QTableCornerButton::section {{
            background: {self.panel}; color: {self.muted}; border: none; }}
        QHeaderView::section {{ padding: 0 3px; }}
        QToolButton[role="small"] {{ border-color: {self.rule}; padding: 1px 3px; }}
        QToolButton[role="small"]:focus {{ border-color: {self.accent}; }}
        QToolButton[role="quiet"] {{ color: {self.muted}; background: none; padding: 0; }}
        QSplitter::handle {{ background: {self.panel}; }}
        QMenu {{ border: 1px solid {self.rule}; }}
        QMenu::item {{ padding: 3px 20px 3px 10px; }}
        QMenu::item:selected:enabled {{ background: {self.selected}; color: {self.ink}; }}
        QMenu::indicator, QMenu::icon {{ left: 6px; }}
        QMenu::indicator:exclusive {{ border-radius: 7px; }}
        QMenu::separator {{ height: 1px; margin: 4px 8px; background: {self.rule}; }}
        QToolTip {{ color: {self.ink}; background: {self.paper}; border: 1px solid {self.faint};
                    padding: 4px; }}
        """


LIGHT = Theme(
    paper="#ffffff",
    panel="#f5f6f8",
    button="#fdfdfe",
    ink="#1b1f27",
    muted="#586174",
    faint="#9ba3b0",
    rule="#d5d9e0",
    accent="#0072b2",
    selected="#dceaf7",
    held_out="#008a64",
    wrong="#c01c14",
    good=("#14602f", "#e8f5ec"),
    caution=("#714500", "#fdf2d9"),
    bad=("#971c14", "#fdeae8"),
    classes=(
        *("#0072b2", "#e67e00", "#009e73", "#c2569a"),
        *("#3fa9e6", "#b39800", "#6f52c9", "#6b7280"),
    ),
    pins=("#7b2fbe", "#00796b", "#b3265e", "#7a4a12", "#2f3fc4", "#567000"),
    field_strength=0.28,
)

PRINT = replace(LIGHT, panel=LIGHT.paper)  # for figures

# A projector washes out greys and pale tints, so there are none that matter.
PROJECTOR = replace(
    PRINT,
    ink="#000000",
    muted="#1c2230",
    faint="#5b6472",
    rest="#5b6472",
    rule="#6b7482",
    accent="#004f9e",
    selected="#b5d6f7",
    ticked="#1c2230",
    held_out="#006a48",
    wrong="#b80000",
    good=("#003d14", "#cdeed6"),
    caution=("#452900", "#ffe49a"),
    bad=("#6b0000", "#ffd0cc"),
    classes=(
        *("#0050a8", "#d95f00", "#00805a", "#b0287f"),
        *("#0b8fd6", "#8a7400", "#5430b8", "#454b57"),
    ),
    field_strength=0.4,
    boundary_width=3.2,
    curve_width=2.4,
    point_size=12,
)

DARK = Theme(
    paper="#15181e",
    panel="#1f232b",
    button="#303743",
    ink="#eceff4",
    muted="#a6afbf",
    faint="#667082",
    rule="#39404d",
    accent="#56b4e9",
    selected="#274058",
    held_out="#35d0a0",
    wrong="#ff7068",
    good=("#9be3b2", "#17301f"),
    caution=("#f7d58a", "#392d10"),
    bad=("#ffb4ad", "#421b19"),
    classes=(
        *("#4aa8ec", "#f5a030", "#2cc79a", "#e68ac0"),
        *("#a5dcf7", "#e8da4a", "#a48cf5", "#a9b0bd"),
    ),
    pins=("#d0a2ff", "#5fe0cf", "#ff9cc2", "#e8c9a0", "#a9b4ff", "#c8e060"),
    field_strength=0.27,
    highlight="#ff6fb5",
)
