import doctest
import re
import shlex
from pathlib import Path

import pytest

from logreg_gui import app, cli
from logreg_gui.ui.help.manual import PAGES, anchor_of

ROOT = Path(__file__).parents[1]


def test_the_example_of_the_model_package_runs_as_written():
    failed, tried = doctest.testfile(str(ROOT / "docs/programs.md"), False, encoding="utf-8")
    assert (failed, tried) == (0, 4)


def test_the_readmes_fit_runs_as_written(logreg_fit, monkeypatch):
    monkeypatch.chdir(ROOT)
    (arguments,) = re.findall(r"run\.py fit ([^#]+)#", (ROOT / "README.md").read_text("utf-8"))
    assert logreg_fit(*shlex.split(arguments))["status"] == "converged"


@pytest.mark.parametrize("program", [app, cli])
def test_the_manual_lists_every_option(program, capsys):
    with pytest.raises(SystemExit):
        program.main(["--help"])
    texts = capsys.readouterr().out, (ROOT / "docs/programs.md").read_text("utf-8")
    options, listed = (set(re.findall(r"--[a-z][a-z-]*[a-z]\b(?!-)", text)) for text in texts)
    assert "--lambda" in options
    assert options <= listed


def test_help_lists_every_page():
    assert set(PAGES) == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(anchor_of, headings)
