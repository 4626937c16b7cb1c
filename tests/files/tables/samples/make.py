"""Writes the two workbooks beside it. Needs xlwt and odfpy, which the tests do not."""

import datetime
from pathlib import Path

import pandas as pd
import xlwt

DAY = datetime.date(2024, 1, 5)
SHEETS = {
    "Notes": [["Made-up trial"]],
    "Trial": [
        ["day", "größe", "dose", "cured"],
        [DAY, 1.5, 10, "no"],
        [DAY, 2.25, 10, "yes"],
        [DAY, None, 20, "yes"],
        [DAY, 4, 20, "no"],
    ],
    "Other": [["z", "y"], [5, 0], [6, 1]],
}

if __name__ == "__main__":
    folder, book = Path(__file__).parent, xlwt.Workbook()
    dated = xlwt.easyxf(num_format_str="YYYY-MM-DD")
    with pd.ExcelWriter(folder / "trial.ods", engine="odf") as ods:
        for name, rows in SHEETS.items():
            pd.DataFrame(rows).to_excel(ods, sheet_name=name, header=False, index=False)
            sheet = book.add_sheet(name)
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    sheet.write(i, j, cell, *[dated] * (cell is DAY))
    book.save(str(folder / "trial.xls"))
