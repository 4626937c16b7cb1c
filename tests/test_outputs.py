import os
import subprocess
import sys
from pathlib import Path

import pytest

from logreg_gui.cli import main

A = "x,w,y\n1,5,0\n2,1,1\n3,2,0\n4,4,1\n5,1,0\n"


def test_every_output_from_a_process_with_no_display(table, tmp_path, logreg_fit):
    files = {"figure": "f.svg", "script": "s.m", "predictions": "p.csv", "save": "w.logreg"}
    options = [word for key, name in files.items() for word in (f"--{key}", tmp_path / name)]
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    done = subprocess.run(
        [sys.executable, "-m", "logreg_gui.cli", table(A), "--axes", "z", *options],
        env={name: value for name, value in os.environ.items() if name not in hidden},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "at its own z" in (tmp_path / "f.svg").read_text("utf-8")
    assert "fminunc" in (tmp_path / "s.m").read_text("utf-8")
    assert len((tmp_path / "p.csv").read_text("utf-8").splitlines()) == 6
    assert logreg_fit(tmp_path / "w.logreg") == logreg_fit(table(A))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--predictions", "table.csv"], "where the data came from"),
        (["--save", "table.csv"], ".logreg"),
        (["--figure", "f.jpg"], ".png or .svg or .pdf"),
        (["--script", "nowhere/s.py"], "no folder"),
        (["--predictions", "p.csv", "--coefficients", "./p.csv"], "twice"),
        (["--new-rows", "table.csv"], "--predictions"),
        (["--figure", "f.png", "--axes", "x,v"], "x, w"),
    ],
)
def test_a_refused_output_writes_nothing(table, tmp_path, monkeypatch, capsys, options, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main([table(A), *options])
    assert words in capsys.readouterr().err
    assert [path.read_text() for path in Path().iterdir()] == [A]


def test_saved_work_takes_settings_but_no_columns(table, tmp_path, logreg_fit, capsys):
    logreg_fit(table(A), "--lambda", 2, "--save", path := tmp_path / "w.logreg")
    assert logreg_fit(path, "--degree", 2) == logreg_fit(table(A), "--lambda", 2, "--degree", 2)
    with pytest.raises(SystemExit, match="2"):
        main([str(path), "--target", "x"])
    assert "columns chosen already" in capsys.readouterr().err
