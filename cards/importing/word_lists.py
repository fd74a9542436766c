"""A table with a pair in each row: two columns for two different cards, or one for two alike."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from cards.faces import LONGEST_TEXT, Face, Pair
from cards.importing.findings import Findings
from files.sheets import Row, Sheet

_HEADING = re.compile(
    r"(norske?|engelske?|bokmål|nynorsk|samisk|norwegian|english|nb|nn|no|en)( ?(ord|word))?"
    r"|(første|andre|fyrste|first|second|venstre|høyre|høgre|left|right)"
    r"( (kort|side|card|face|ord|word))?"
    r"|(kort|side|card|face|ord|word|tekst|text|kolonne|column|par|pair|bilde|bilete|språk)"
    r"[ _]?[12ab]?"
    r"|for?side|fram?side|bakside|front|back|spørsmål|svar|question|answer|oppg[aå]ve"
    r"|re[gk]nestykke|sum"
    r"|term|begrep|omgrep|glose|forklaring|definisjon|definition|betydning|tyding|meaning|match"
    r"|oversettelse|omsetjing|translation|emoji|picture|na[vm]n|name|ord ?på \w+",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(gloser|glosar|ordliste|øveord|ukas ord|ukens ord|vekas ord|word ?list|vocabulary|memory"
    r"|(uke|veke|week|kapittel|chapter) \d+)\b|:$",
    re.IGNORECASE,
)
# As people type a pair on one line. "5 - 2" is one card.
_BETWEEN = re.compile(r" ?[=↔] ?|(?<=[^\d\s]) [-–—] ")


def read(found: Findings, sheets: list[Sheet]) -> None:
    if not sheets:
        return
    sheet = max(sheets, key=lambda each: len(each.rows) > 1)
    if len(sheets) > 1:
        found.remarks.append(_("Only the sheet %(name)s is read.") % {"name": sheet.name})
    rows = _in_columns(sheet)
    columns = _columns(rows)
    if len(columns) > 2:
        found.remarks.append(_("Only the first two columns are read."))
    cells = [tuple(row.cell(column) for column in columns[:2]) for row in rows]
    start = _start(cells)
    for place, (row, texts) in enumerate(zip(rows, cells, strict=True)):
        where = _("Row %(row)d (%(text)s)") % {"row": row.number, "text": _excerpt(row)}
        if reason := _("It is a title or a heading.") if place < start else _fault(texts):
            found.skip(where, reason)
        else:
            found.add(where, Pair(*map(Face.typed, dict.fromkeys(texts))))


def _in_columns(sheet: Sheet) -> list[Row]:
    rows = sheet.rows
    if len(rows) == 1 and len(rows[0].cells) > 2 and sheet.separator == ", ":  # "sol, is, bil"
        return [Row(rows[0].number, (cell,)) for cell in rows[0].cells]
    # A comma in prose or in a number is part of a typed line.
    lines = [sheet.separator.join(row.cells) for row in rows]
    has_decimals = sheet.separator == "," and not re.search(r"\D,|,\D", "\n".join(lines))
    is_typed = sheet.separator == ", " or has_decimals or all(len(row.cells) == 1 for row in rows)
    parts = [_BETWEEN.split(line, 1) for line in lines]
    if not is_typed or not any(len(each) > 1 and all(each) for each in parts):
        return rows
    return [Row(row.number, (each[0], each[-1])) for row, each in zip(rows, parts, strict=True)]


def _columns(rows: list[Row]) -> list[int]:
    """Those that are in use, without one that only numbers the rows."""
    counts = Counter(index for row in rows for index, cell in enumerate(row.cells) if cell)
    columns = sorted(index for index in counts if 3 * counts[index] > max(counts.values()))
    numbers = [cell.rstrip(".") for row in rows if (cell := row.cell(columns[0]))[:1].isdigit()]
    is_numbering = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    return columns[1:] if is_numbering and len(columns) > 2 else columns


def _start(cells: list[tuple[str, ...]]) -> int:
    """How many rows stand above the first pair."""
    for place, texts in enumerate(cells):
        if all(_HEADING.fullmatch(text.rstrip(":")) for text in texts):
            return place + 1
        if all(texts) and not any(map(_TITLE.search, texts)):
            return place
    return 0


def _fault(texts: tuple[str, ...]) -> str:
    if not all(texts):
        return _("One of the two cards is missing.")
    if max(map(len, texts)) > LONGEST_TEXT:
        return _("A card has room for %(limit)d characters.") % {"limit": LONGEST_TEXT}
    return _("Some letters are unreadable") + "." if "\ufffd" in "".join(texts) else ""


def _excerpt(row: Row) -> str:
    """Enough to copy from, for one who wants to mend the row."""
    return " = ".join(filter(None, dict.fromkeys(row.cells)))[:300]
