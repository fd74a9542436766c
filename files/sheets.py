"""The rows and cells that any kind of table file is read into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from files.errors import FileError
from files.text import tidy

MOST_ROWS = 5000
MOST_COLUMNS = 500


@dataclass(frozen=True)
class Row:
    number: int  # As the spreadsheet shows it.
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]  # Without the empty ones.
    separator: str = ""  # In a text file. ", " when a space follows every comma, as in prose.


def filled_rows(rows: Iterable[Sequence[str]], most: int = MOST_ROWS) -> list[Row]:
    numbered = (_row(number, cells) for number, cells in enumerate(rows, 1) if any(cells))
    filled = list(islice((row for row in numbered if row.cells), most + 1))
    if len(filled) > most:
        raise FileError("too_many_rows", {"limit": most})
    return filled


def _row(number: int, cells: Sequence[str]) -> Row:
    if any(cells[MOST_COLUMNS:]):
        raise FileError("too_many_columns", {"row": number, "limit": MOST_COLUMNS})
    tidied = [cell and tidy(cell) for cell in cells[:MOST_COLUMNS]]
    while tidied and not tidied[-1]:
        tidied.pop()
    return Row(number, tuple(tidied))
