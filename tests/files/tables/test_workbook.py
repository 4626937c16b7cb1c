import datetime
import io

import openpyxl

ROWS = [["x", "y"], [0.1 + 0.7, 0], [2, 1], ["3,5", 1]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def test_the_first_sheet_with_a_table_is_read(read):
    data = read(workbook(Data=ROWS), name="book.xlsx")
    assert data.X[:, 0].tolist() == [0.1 + 0.7, 2, 3.5]
    assert [label.name for label in data.classes] == ["0", "1"]
    assert data.source.notes == ("Read the sheet “Data”, not “Sheet”.",)


def test_a_sheet_by_name(read, refusal):
    book = workbook(One=ROWS, Two=[["z", "y"], [5, 0], [6, 1]])
    assert read(book, sheet="two").X.tolist() == [[5], [6]]
    assert "no sheet “Three”. Choose one of “Sheet”, “One”, “Two”" in refusal(book, sheet="Three")
    assert "empty" in refusal(book, sheet="Sheet")


def test_a_table_among_a_title_margins_and_totals(read):
    day = datetime.date(2024, 1, 5)
    rows = [
        ["Spring"],
        [],
        [None, "day", "x", "passed"],
        [None, day, 1, True],
        [None, day, "#N/A", True, None, "ask again"],
        [],
        [None, day, 0, False],
        [None, day, 4, False],
        [None, "Total", 5],
    ]
    data = read(workbook(Data=rows))
    assert (data.target, [label.name for label in data.classes]) == ("passed", ["False", "True"])
    assert (data.X.tolist(), data.y.tolist()) == ([[1], [0], [4]], [1, 0, 0])
    assert data.source.rows_skipped == 1


def test_text_that_is_called_xls(read):
    assert read("x\ty\n1\t0\n2\t1\n", name="export.xls").X.tolist() == [[1], [2]]


def test_damaged_empty_and_oversized_workbooks(refusal, monkeypatch):
    assert "damaged" in refusal(workbook(Data=ROWS)[:500])
    assert "No sheet holds a table" in refusal(workbook())
    monkeypatch.setattr("logreg_gui.files.tables.workbook.MAX_FILE_BYTES", 1000)
    assert "unpacks to more than" in refusal(workbook(Data=ROWS))
