"""Writing a file that a virus scanner or a sync client has open."""

import sys
from pathlib import Path

import pytest

from logreg_gui.files import writing
from logreg_gui.limits import InputError
from logreg_gui.pausing import finish


@pytest.fixture
def held(tmp_path, monkeypatch):
    """An open file. Only Windows refuses to replace one, so elsewhere that is simulated."""
    (path := tmp_path / "work.logreg").write_text("old")

    def replace(source, target, replace=Path.replace):
        if not file.closed:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", replace)
    with path.open() as file:
        yield file


def test_it_is_written_once_it_is_let_go(held, monkeypatch):
    monkeypatch.setattr(writing, "sleep", lambda _: held.close())
    finish(writing.writing(path := Path(held.name), ["new"]))
    assert path.read_text() == "new"


def test_one_that_stays_open_is_refused_and_left_whole(held, monkeypatch, tmp_path):
    monkeypatch.setattr(writing, "_HELD_S", 0.05)
    with pytest.raises(InputError, match="close the file in other programs"):
        finish(writing.writing(Path(held.name), ["new"]))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
