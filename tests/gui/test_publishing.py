"""A lesson as PDF slides and as an HTML page."""

import base64
import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from PySide6.QtGui import QImage

from logreg_gui import course_cli

MARKUP = '<script>alert("x")</script> & <img src=x>'
LESSON = """
title = 'Moons {markup}'
recap = ['Penalise {secret} $\\theta$.']
[data.moons]
example = "moons"
size = 40

[[scene]]
title = '猜一猜 {markup}'
note = 'Where is $h = \\frac{{1}}{{2}}$? It costs \\$5. {markup}'
answer = '{secret} curve'
speaker_note = '{secret} whisper'
derivation = ['$z = 0$ On the boundary.']
data = "moons"
settings = {{ degree = {number} }}
hero = "costMap"
controls = ["scores", "equation", "verdict", "costPlot"]

[[scene]]
title = "Choose"
note = "Which?"
data = "moons"
question = {{ kind = "choice", choices = ["one", "two", "three", "four"], solution = {number} }}

[[scene]]
title = "Tune"
data = "moons"
points = 2.5
hero = "costMap"
three_d = true
[scene.task]
change = ["lambda"]
at_least = {{ accuracy = 0.9 }}
done = "{secret} praise"
solution = {{ settings = {{ lambda = 0.{number}5 }} }}
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def images(self, kind):
        sources = ((each.get("src", ""), each) for _, each in self.tags)
        return [each for source, each in sources if source.startswith(f"data:image/{kind}")]


@pytest.fixture
def lesson(tmp_path):
    def lesson(secret="SECRET", number=3):
        text = LESSON.format(secret=secret, number=number, markup=MARKUP)
        (path := tmp_path / f"{secret}.toml").write_text(text, "utf-8")
        return path

    return lesson


def hand_out(source, suffix, *options):
    out = source.with_suffix(suffix)
    assert course_cli.main(["handout", str(source), str(out), *options]) == 0
    return out


def pages_of(path):
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    text = subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8")
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@pytest.mark.parametrize("suffix", [".html", ".pdf"])
def test_without_answers_the_file_is_the_same_whatever_they_are(qapp, lesson, suffix):
    """The hidden fits differ too, in their degree."""
    one, other = (hand_out(each, suffix).read_bytes() for each in (lesson(), lesson("OTHER", 1)))
    stamps = rb"\d{4}-?\d\d-?\d\dT?[\d:]{6,8}|[0-9a-f]{8}-[0-9a-f-]{27}|/ID \[.*?\]"
    assert re.sub(stamps, b"", one) == re.sub(stamps, b"", other)


def test_the_page_stands_alone_and_text_stays_text(qapp, lesson):
    page = Page(hand_out(lesson(), ".html", "--answers"))
    assert "script" not in dict(page.tags)
    links = [each[key] for _, each in page.tags for key in ("src", "href") if key in each]
    assert all(link.startswith(("data:", "#")) for link in links)
    assert f"1. 猜一猜 {MARKUP}" in page.text
    assert f"It costs $5. {MARKUP}" in page.text
    assert [each["alt"] for each in page.images("svg")] == ["h = 1/2", "z = 0", "θ"]
    pictures = page.images("png")
    kinds = ["without a fit", "Cost map", "Cost plot", "and the fit", "Cost map", "Cost map"]
    for each, kind in zip(pictures, kinds, strict=True):
        assert kind in each["alt"]
        image = QImage.fromData(base64.b64decode(each["src"].partition(",")[2]))
        assert image.width() > int(each["width"])
        assert image.colorCount() > 50
    assert pictures[-1]["src"] != pictures[-2]["src"], "the solution has a picture of its own"
    in_order = (
        "On the boundary.*Answer.*SECRET curve.*A. one.*D. four.*Worth 1 point.*Answer.*D. four.*"
        "Change only λ. Goal: training accuracy ≥ 90 %. Worth 2.5 points.*"
        "A solution: λ = 0.35.*SECRET praise.*Recap.*Penalise"
    )
    assert re.search(in_order, page.text, re.DOTALL)
    assert "whisper" not in page.text


def test_the_command_needs_no_display_and_each_answer_follows_its_question(lesson):
    source = lesson()
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("QT_")}
    command = "-m", "logreg_gui.course_cli", "handout", source, source.with_suffix(".pdf")
    done = subprocess.run([sys.executable, *command, "--answers"], env=bare, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    texts = (
        *("With the answers", f"It costs $5. {MARKUP}", "On the boundary.", "SECRET curve"),
        *("C. three", "Which? D. four", "accuracy ≥ 90 %", "SECRET praise", "Penalise"),
    )
    for page, text in zip(pages_of(source.with_suffix(".pdf")), texts, strict=True):
        assert text.replace(" ", "") in page.replace(" ", "")


def test_a_long_note_goes_on_over_further_slides(qapp, tmp_path):
    words = [f"w{number}" for number in range(800)]
    text = 'title = "Long"\n[data.d]\nexample = "blobs"\n[[scene]]\ndata = "d"\n'
    text += f"note = '{' '.join(words)}'"
    (source := tmp_path / "long.toml").write_text(text)
    found = re.findall(r"w\d+", " ".join(pages_of(hand_out(source, ".pdf"))))
    assert list(dict.fromkeys(found)) == words  # Qt repeats a line, out of sight, at each break


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [("out.docx", [], ".logreg, .pdf or .html"), ("out.logreg", ["--answers"], "never has")],
)
def test_a_file_that_cannot_be_made_is_refused(tmp_path, capsys, name, options, cause):
    with pytest.raises(SystemExit):
        course_cli.main(["handout", "homework", str(tmp_path / name), *options])
    assert cause in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def test_the_window_exports_the_open_lesson_and_stays_as_it_was(start, lesson, tmp_path):
    app = start(str(lesson()))
    before = app.window.snapshot()
    app.pick_file("publish", out := tmp_path / "page.html")
    assert app.moment.notice.text == "Saved “page.html”."
    assert len(Page(out).images("png")) == 3
    assert "SECRET" not in Page(out).text
    assert app.window.snapshot() == before
    app.push("leaveLesson")
    app.settle()
    assert not app.find("publish").isVisible()


def test_it_can_be_cancelled(start, tmp_path):
    app = start()
    renderer = app.window.workspace.files.renderer
    app.push("lesson-descent")
    app.settle()
    (folder := tmp_path / "out").mkdir()
    app.push("publishAnswers")
    app.find("fileDialog").fileSelected.emit(str(folder / "slides.pdf"))
    app.find("fileDialog").close()
    app.wait_until(lambda: app.find("cancel").isVisible() and app.moment.wait.share)
    app.push("cancel")
    app.settle()
    renderer.close()  # which waits for its thread
    assert not list(folder.iterdir())
