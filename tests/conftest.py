import json
import os
import re
import sys
from pathlib import Path

import pytest

from logreg_gui.translation import use_language

os.environ["LANGUAGE"] = "en"  # whatever the machine speaks
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test starts as a new user, and leaves the real user's autosave alone."""
    monkeypatch.setenv("LOGREG_HOME", str(folder := tmp_path_factory.mktemp("home")))
    return folder


@pytest.fixture(autouse=True)
def english():
    yield
    use_language("en")


@pytest.fixture
def reference_data():
    """The folder of public data sets with published answers. They are not ours to ship."""
    folder = os.environ.get("LOGREG_REFERENCE_DATA")
    if not folder:
        pytest.skip("LOGREG_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.fixture
def table(tmp_path):
    """Writes a small file, and gives its path."""

    def write(text, name="table.csv"):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def logreg_fit(capsys):
    """Runs the command line, and gives its JSON."""
    from logreg_gui.cli import main

    def refuse(constant):
        raise AssertionError(f"{constant} is not strict JSON")

    def run(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=refuse)

    return run


@pytest.fixture
def probit():
    """The family that docs/extending.md adds, as it is written there."""
    page = (Path(__file__).parents[1] / "docs/extending.md").read_text("utf-8")
    exec(re.search(r"## A model family.*?```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    yield names["Probit"]
    del names["MODELS"]["probit"]
