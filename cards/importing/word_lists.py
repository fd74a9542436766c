"""A table with a pair in each row: two columns for two different cards, or one for two alike."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from cards.faces import LONGEST_TEXT, Face, Pair
from cards.importing.findings import Findings
from files.sheets import Row, Sheet

_HEADING = re.compile(
    r"(på )?(bokmål|nynorsk|morsmål|norwegian|english|nb|nn|no|en|urdu|somali|tigrinja|dari|thai"
    r"|(nor|engel|(nord|sør|lule)?sami|kven|sven|dan|fin|ty|fran|span|pol|ukrain|russi|litaui|arabi"
    r"|tyrki|kurdi|persi|kinesi|vietnamesi|italien|portugisi)ske?)( ?(ord|word))?"
    r"|(første|andre|fyrste|first|second) (kort|side|card|face|ord|word)"
    r"|(kort|side|card|face|ord|word|tekst|text|kolonne|column|par|pair|bilde|bilete|språk)"
    r"[ _]?[12ab]?|for?side|fram?side|bakside|front|back|spørsmål|svar|question|answer|oppg[aå]ve"
    r"|re[gk]nestykke|sum|term|begrep|omgrep|glose|forklaring|definisjon|definition|betydning"
    r"|tyding|meaning|match|oversettelse|omsetjing|translation|emoji|picture|ord ?på \w+"
    r"|ei?ntall?|flei?rtall?|motsatt|motsett|motsetning|synonym|antonym|rimord|singular|plural"
    r"|infinitiv|presens|preteritum|nåtid|notid|fortid",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(gloser|glosar|ordliste|øveord|ukas ord|ukens ord|vekas ord|word ?list|vocabulary|memory"
    r"|(uke|veke|week|kapittel|chapter) \d+)\b|:$",
    re.IGNORECASE,
)
_BULLET = r"\d+[.)]|[•·▪*-]"
# How people type a pair on one line, and the share of lines it takes to count. "5 - 2" is one card.
_BETWEEN = [
    (re.compile(r" ?(?:[↔→]|<?[-=]>|=(?! ?[?_,])) ?(?=\S)"), 0),
    (re.compile(r"(?<=[^\d\s]) [-–—] ?(?=\S)| [-–—] ?(?=[^\d\s])"), 0.5),
    (re.compile(r": (?=\S)"), 0.5),
]


def read(found: Findings, sheets: list[Sheet]) -> None:
    if not sheets:
        return
    sheet = max(sheets, key=lambda each: len(each.rows) > 1)
    if len(sheets) > 1:
        found.remarks.append(_("Only the sheet %(name)s is read.") % {"name": sheet.name})
    rows = _in_columns(_without_bullets(sheet.rows), sheet.separator)
    columns = _columns(rows)
    cells = [tuple(row.cell(column) for column in columns) for row in rows]
    start = _start(cells)
    if any(any(row.cells[columns[-1] + 1 :]) for row in rows[start:]):
        found.remarks.append(_("Only the first two columns are read."))
    for place, (row, texts) in enumerate(zip(rows, cells, strict=True)):
        # Enough to copy from, for one who wants to mend the row.
        excerpt = " = ".join(filter(None, dict.fromkeys(row.cells)))[:300]
        where = _("Row %(row)d (%(text)s)") % {"row": row.number, "text": excerpt}
        if reason := _("It is a title or a heading.") if place < start else _fault(texts):
            found.skip(where, reason)
        else:
            first, *second = map(Face.typed, dict.fromkeys(texts))
            found.add(where, Pair(first, second[0] if second else None))


def _without_bullets(rows: list[Row]) -> list[Row]:
    """Remove the number or bullet that a word processor puts before each line."""
    bullet = re.compile(rf"^({_BULLET})( |$)")
    if 2 * sum(bool(bullet.match(row.cells[0])) for row in rows) <= len(rows):
        return rows
    bare = ((row, (bullet.sub("", row.cells[0]), *row.cells[1:])) for row in rows)
    return [Row(row.number, cells[not cells[0] :]) for row, cells in bare if any(cells)]


def _in_columns(rows: list[Row], separator: str) -> list[Row]:
    """Divide lines that were typed into cells. A comma may then be part of a card."""
    if len(rows) == 1 and len(rows[0].cells) > 2 and separator == ", ":  # "sol, is, bil"
        return [Row(rows[0].number, (cell,)) for cell in rows[0].cells]
    lines = [separator.join(row.cells) for row in rows]
    wide = sum(len(row.cells) > 1 for row in rows)
    for between, share in _BETWEEN:
        parts = [between.split(line, 1) for line in lines]
        typed = sum(len(each) > 1 for each in parts)
        if typed <= share * len(rows):
            continue
        if not wide or (separator.strip() == "," and typed >= wide):
            return [Row(row.number, (x[0], x[-1])) for row, x in zip(rows, parts, strict=True)]
        return [
            row if len(row.cells) > 1 else Row(row.number, tuple(each))
            for row, each in zip(rows, parts, strict=True)
        ]
    return rows


def _columns(rows: list[Row]) -> list[int]:
    """Return the first two columns that are in use, leaving out one that only numbers the rows."""
    wide = [
        row
        for row in rows
        if sum(map(bool, row.cells)) > 1 and not any(map(_TITLE.search, row.cells))
    ]
    counts = Counter(n for row in wide or rows for n, cell in enumerate(row.cells) if cell)
    columns = sorted(n for n in counts if 3 * counts[n] > max(counts.values())) or [0]
    numbers = [cell for row in rows if (cell := row.cell(columns[0]))[:1].isdigit()]
    is_numbering = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    return (columns[1:] if is_numbering and len(columns) > 2 else columns)[:2]


def _start(cells: list[tuple[str, ...]]) -> int:
    """Return how many rows stand above the first pair."""
    first = next(
        (n for n, texts in enumerate(cells) if all(texts) and not any(map(_TITLE.search, texts))), 0
    )
    for place, texts in enumerate(cells[: first + 4]):
        # Below what may be a pair, "svar = answer" is a pair too, unless it has capitals.
        may_be_heading = place <= first or all(text[:1].isupper() for text in texts)
        if may_be_heading and all(_HEADING.fullmatch(text.rstrip(":")) for text in texts):
            return place + 1
    return first


def _fault(texts: tuple[str, ...]) -> str:
    if not all(texts):
        return _("One of the two cards is missing.")
    if max(map(len, texts)) > LONGEST_TEXT:
        return _("A card has room for %(limit)d characters.") % {"limit": LONGEST_TEXT}
    return _("Some letters are unreadable") + "." if "\ufffd" in "".join(texts) else ""
