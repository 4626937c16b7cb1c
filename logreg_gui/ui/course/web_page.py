"""A lesson as one HTML page, which has no script and loads nothing. Any thread may write it."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from logreg_gui.course.sections import Section
from logreg_gui.pausing import finish
from logreg_gui.translation import language, tr
from logreg_gui.ui.classroom.board import as_displayed
from logreg_gui.ui.classroom.note import is_displayed, typesetting
from logreg_gui.ui.course.illustrations import Illustration
from logreg_gui.ui.documents.gif import indexed, palette_of
from logreg_gui.ui.documents.pictures import png_of
from logreg_gui.ui.look.notation import FORMULA
from logreg_gui.ui.look.plain_formulas import plain_formula, with_plain_formulas
from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.look.typesetting import SIZE

DETAIL = 2  # pixels to one of a picture's
ENLARGED = 1.25  # a picture, where there is room
FORMULA_SIZE = 1.12  # in ems, at which its letters match the text's
# A browser would begin a line with the comma after an image.
WITH_PUNCTUATION = re.compile("[(（“]?<img [^>]*>[.,;:?!)”，。、；：？！）]+")
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class WebPage:
    def __init__(self, title: str, with_answers: bool) -> None:
        self._title = escape(title)
        self._subtitle = _element("p", escape(tr("With the answers")) * with_answers, "quiet")
        self._contents: list[str] = []
        self._sections: list[str] = []

    def add_section(
        self,
        number: int,
        section: Section,
        asked: Sequence[Illustration],
        answered: Sequence[Illustration],
    ) -> None:
        title = escape(with_plain_formulas(section.title))
        self._contents.append(f'<li><a href="#scene-{number}">{title}</a></li>')
        answer = "".join([*map(_paragraph, section.answer), _figure(answered)])
        parts = (
            f"<h2>{number}. {title}</h2>",
            _paragraph(section.note),
            _list("ul", section.choices, "choices"),
            _paragraph(section.exercise, "exercise"),
            _figure(asked),
            _list("ol", map(as_displayed, section.derivation), "derivation"),
            _element("div", answer and _element("h3", escape(tr("Answer"))) + answer, "answer"),
        )
        self._sections.append(f'<section id="scene-{number}">{"".join(parts)}</section>\n')

    def ended(self, recap: Sequence[str]) -> bytes:
        style = (files("logreg_gui.resources") / "page.css").read_text("utf-8")
        ending = _element("h2", escape(tr("Recap"))) + _list("ul", recap) if recap else ""
        footer = _element("footer", escape(tr("Made with Logistic Lab")), "quiet")
        return f"""<!DOCTYPE html>
<html lang="{language().replace("_", "-")}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{self._title}</title>
<style>{style}</style>
</head>
<body>
<header><h1>{self._title}</h1>{self._subtitle}</header>
<nav><ol>{"".join(self._contents)}</ol></nav>
<main>
{"".join(self._sections)}{_element("section", ending)}
</main>
{footer}
</body>
</html>
""".encode()

    def close(self) -> None:
        self._sections.clear()


def _element(tag: str, markup: str, kind: str = "") -> str:
    """Nothing, if it would be empty."""
    attribute = kind and f' class="{kind}"'
    return markup and f"<{tag}{attribute}>{markup}</{tag}>"


def _paragraph(note: str, kind: str = "") -> str:
    return _element("p", _markup(note), kind)


def _list(tag: str, notes: Iterable[str], kind: str = "") -> str:
    return _element(tag, "".join(_element("li", _markup(note)) for note in notes), kind)


def _markup(note: str) -> str:
    """A formula that cannot be typeset shows as typed."""
    formulas, markup = finish(typesetting(note, PRINT.ink)), []
    for number, piece in enumerate(FORMULA.split(note.strip())):
        if number % 2 and piece in formulas:
            markup.append(_formula(piece, formulas[piece]))
        else:
            markup.append(escape(f"${piece}$" if number % 2 else piece.replace("\\$", "$")))
    return WITH_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', "".join(markup))


def _formula(latex: str, svg: str) -> str:
    """As an image, in which a browser runs nothing. It stands on the text's baseline."""
    box = re.findall(r'viewBox="([^"]*)"', svg)[0].split()
    _, top, width, height = (float(length) * FORMULA_SIZE / SIZE for length in box)
    style = f"width:{width:.2f}em;vertical-align:{-top - height:.2f}em"
    image = _image("svg+xml", svg.encode(), plain_formula(latex.strip("$")), f'style="{style}"')
    return _element("span", image, "displayed") if is_displayed(latex) else image


def _figure(illustrations: Sequence[Illustration]) -> str:
    images = []
    for each in illustrations:
        image, size = each.picture.image(DETAIL), each.picture.size * ENLARGED
        png = png_of(indexed(image, palette_of([image])))  # a third of the size in full colour
        lengths = f'width="{size.width()}" height="{size.height()}"'
        kind = ' class="wide"' * each.is_wide
        images.append(_image("png", png, each.description, lengths + kind))
    return _element("figure", "".join(images))


def _image(kind: str, data: bytes, description: str, attributes: str) -> str:
    source = f"data:image/{kind};base64,{b64encode(data).decode()}"
    return f'<img alt="{escape(description)}" {attributes} src="{source}">'
