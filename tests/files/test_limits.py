"""At each limit a file opens. Past it, or if it is small and asks for too much, it is refused."""

import io
import json
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest

from logreg_gui.cli import main
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.model import InputError
from tests.files.tables.test_matlab import mat
from tests.files.tables.test_workbook import SAMPLES

VERSION_1 = Path(__file__).with_name("saved") / "version_1.logreg"


@pytest.fixture
def refusal(tmp_path, capsys):
    def message(content, name="table.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.raises(SystemExit, match="2"):
            main([str(tmp_path / name)])
        return capsys.readouterr().err

    return message


def rows(count, classes=2):
    return "x,y\n" + "".join(f"{i % 7},c{i % classes}\n" for i in range(count))


def declared(count, kind="numeric"):
    return "@relation r\n" + "".join(f"@attribute a{j} {kind}\n" for j in range(count)) + "@data\n"


def repacked(path, members):
    stream = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(stream, "w") as new:
        for name, content in ({n: old.read(n) for n in old.namelist()} | members).items():
            new.writestr(name, content)
    return stream.getvalue()


def test_fifty_classes_and_no_more(table, logreg_fit, refusal):
    assert len(logreg_fit(table(rows(500, 50)))["fits"]) == 50
    assert "limit is 50 classes" in refusal(rows(500, 51))


def test_the_last_row_that_is_allowed(table, logreg_fit, refusal, monkeypatch):
    monkeypatch.setattr("logreg_gui.files.tables.formats.cells.MAX_ROWS", 100)
    assert logreg_fit(table(rows(100).replace("\n", "\n\n")))["rows"] == 100
    assert "more than 100 rows" in refusal(rows(101))
    assert "more than 100 rows" in refusal(rows(50) + "\n" * 200)


def test_short_rows_are_not_filled_up_to_billions_of_cells(refusal):
    top = "".join(",".join([cell] * 2000) + "\n" for cell in ("a", *["1.5"] * 20))
    assert "far too short for 2,000 columns" in refusal(top + "1\n" * 10**6)
    assert "far too short for 2,000 columns" in refusal(declared(2000) + "1,2\n" * 10**6)


def test_a_line_without_end(refusal):
    assert "4 million characters" in refusal(rows(5) + "1," * 3 * 10**6)


def test_text_counts_as_often_as_it_is_repeated(refusal, monkeypatch):
    monkeypatch.setattr("logreg_gui.files.tables.formats.cells.MAX_FILE_BYTES", 10**6)
    monkeypatch.setattr("logreg_gui.files.tables.formats.workbook.CalamineWorkbook", None)
    text = "x" * 10_000
    shared = {
        "xl/sharedStrings.xml": f"<sst><si/><si><t>{text}</t></si></sst>",
        "xl/worksheets/sheet1.xml": '<c t="s"><v>1</v></c>' * 101,
    }
    cell = f'<table:table-cell table:number-columns-repeated="101"><text:p>{text}'
    for members in (shared, {"content.xml": cell}):
        assert "unpacks to more" in refusal(repacked(SAMPLES / "trial.ods", members), "t.xlsx")
    assert "unpacks to more" in refusal(declared(2, f"{{{text},b}}") + "{}\n" * 51)


def test_a_mat_file_with_a_wrong_type_or_count_does_not_reach_scipy(refusal):
    good = mat(X=np.eye(3), y=np.array([["a"], ["b"], ["a"]], object))
    wrong_type = good.replace(struct.pack("<II", 9, 72), struct.pack("<II", 14, 72))
    assert "damaged" in refusal(wrong_type, "t.mat")
    huge_cell = good.replace(struct.pack("<4I", 5, 8, 1, 1), struct.pack("<4I", 5, 8, 10**6, 10**6))
    assert "unpacks to more" in refusal(huge_cell, "t.mat")


def test_a_saved_lesson_with_hours_of_pins_opens_without_fitting_them(table, logreg_fit):
    file = json.loads(VERSION_1.read_text("utf-8"))
    settings = {"optimizer": "gd", "alpha": 1e-9, "max_iterations": 10**7}
    slow = [{"data": 0, "settings": settings | {"lambda": lam}} for lam in range(120)]
    pins = [[{"experiment": each} for each in slow[i::20]] for i in range(20)]
    scenes = [{"experiment": slow[0], "display": {"pins": each}} for each in pins]
    file["lesson"] = {"title": "Slow", "scenes": scenes}
    assert logreg_fit(table(json.dumps(file), "slow.logreg"))["fits"]


def test_a_lesson_with_too_many_terms_to_list(table):
    text = f"""
        title = "Wide"
        data.wide.inputs = {[f"x{j}" for j in range(99)]}
        scene = [{{settings = {{degree = 12}}, theta = [1]}}]
    """
    with pytest.raises(InputError, match="more than 2,000 terms"):
        read_lesson(Path(table(text, "wide.toml")))


def test_running_out_of_memory_is_one_line(refusal, monkeypatch):
    monkeypatch.setattr("logreg_gui.cli.train", lambda _: np.empty(2**58))
    assert "ran out of memory" in refusal(rows(10))
