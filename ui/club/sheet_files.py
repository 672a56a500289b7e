"""Tables as files for a spreadsheet program, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

Cell = str | float | datetime
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# After a separator too, where a cell would begin for an Excel that expects the other one.
_FORMULA = re.compile(r"""(^|[,;])(?=["'\s]*[-=+@＝＋－＠])""")


class Sheet(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def workbook(sheets: Sequence[Sheet]) -> bytes:
    import xlsxwriter  # most servers never need it

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        bold = book.add_format({"bold": True})
        for title, head, rows in sheets:
            sheet = book.add_worksheet(title)
            for row, cells in enumerate([head, *rows]):
                for column, cell in enumerate(cells):
                    # `write` would take some texts for formulas or links.
                    write = sheet.write_string if cell and isinstance(cell, str) else sheet.write
                    write(row, column, cell, None if row else bold)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return file.getvalue()


def csv_file(sheet: Sheet, delimiter: str) -> bytes:
    """Excel needs the byte-order mark for accents."""

    def spelled(cell: Cell) -> object:
        if isinstance(cell, datetime):
            return f"{cell:%Y-%m-%d %H:%M}"
        return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell

    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(spelled, row) for row in (sheet.head, *sheet.rows))
    return text.getvalue().encode("utf-8-sig")
