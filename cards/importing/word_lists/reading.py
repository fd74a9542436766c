"""The pairs in a word list, with how it was read and what is in doubt."""

from dataclasses import dataclass, field, replace
from math import ceil
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from cards import languages
from cards.faces import LONGEST_TEXT, Face
from cards.importing.findings import Findings
from cards.importing.word_lists import cells, columns, headings, lost_letters
from cards.importing.word_lists.cells import Block, Table
from cards.importing.word_lists.headings import Texts, Verdict
from cards.importing.word_lists.sheets import joined, likeliest
from cards.models import MOST_PAIRS
from cards.pairs import Pair, Repeats
from files.sheets import Row, Sheet
from files.text import is_garbled


@dataclass(frozen=True)
class Choices:
    """The way to read a list. Whatever is left out is guessed."""

    sheet: str = ""
    blocks: tuple[Block, ...] = ()
    headings: int | None = None  # How many rows stand above the first pair.
    languages: tuple[str | None, str | None] = (None, None)
    part: int = 0  # From 1, of a list that is longer than a set may be.


class FoundPair(NamedTuple):
    where: str  # The row that it stood in, in words.
    pair: Pair


@dataclass
class Reading:
    choices: Choices  # As they were applied.
    sheets: list[str]
    rows: list[Row]
    columns: list[int]  # Those that hold anything.
    pairs: list[FoundPair] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)  # The first and last pair of each.
    remarks: list[str] = field(default_factory=list)
    # By the choice that answers them: "sheet", "columns" or "headings".
    questions: dict[str, str] = field(default_factory=dict)
    problem: str = ""  # Why none of the list can be used.


class UndecidedError(ValidationError):
    """A list cannot be added until somebody has chosen a part of it."""

    def __init__(self, reading: Reading) -> None:
        reason = _("A set holds at most %(limit)d pairs. Choose one of the list's %(count)d parts.")
        super().__init__(reason % {"limit": MOST_PAIRS, "count": len(reading.parts)})
        self.reading = reading


def read(found: Findings, sheets: list[Sheet], wanted: Choices | None = None) -> None:
    """Add a list's pairs to `found`, or say which of the choices does not fit it."""
    if not sheets:
        return
    wanted = wanted or Choices()
    reading = preview(sheets, wanted)
    if wanted.sheet not in ("", *reading.sheets):
        raise ValidationError(_("No sheet is called %(name)s.") % {"name": wanted.sheet})
    if wanted.part > max(1, len(reading.parts)):
        raise ValidationError(_("The list has no part %(number)d.") % {"number": wanted.part})
    for column in {x for block in wanted.blocks for x in block if x is not None}:
        if not any(row.cell(column) for row in reading.rows):
            raise ValidationError(_("Column %(number)d is empty.") % {"number": column + 1})
    if reading.parts and not (wanted.part or reading.problem):
        raise UndecidedError(reading)
    add(found, reading)


def add(found: Findings, reading: Reading) -> None:
    if reading.problem:
        raise ValidationError(reading.problem)
    found.remarks += reading.remarks
    found.questions |= reading.questions
    for where, pair in reading.pairs:
        found.add(where, pair)


def preview(sheets: list[Sheet], wanted: Choices) -> Reading:
    sheets = joined(sheets)
    sheet, *rivals = [each for each in sheets if each.name == wanted.sheet] or likeliest(sheets)
    table = cells.table_of(sheet)
    used = columns.in_use(table)
    first_column_alone = ((0, None),)
    blocks = wanted.blocks or tuple(columns.guess(table)) or first_column_alone
    lined_up = [[columns.texts(row, block) for row in table.rows] for block in blocks]
    verdicts = _verdicts(table, lined_up[0])
    guessed = sum(verdict >= Verdict.LIKELY_HEADING for verdict in verdicts)
    start = min(guessed if wanted.headings is None else wanted.headings, len(table.rows))
    sides = _languages(lined_up[0], start, wanted.languages)
    choices = Choices(sheet.name, blocks, start, sides, wanted.part)
    reading = Reading(choices, [each.name for each in sheets], table.rows, [*used])

    if rivals:
        question = _("The file has several lists, and %(name)s is read. Is that the right one?")
        reading.questions["sheet"] = question % {"name": sheet.name}
    elif len(sheets) > 1:
        reading.remarks.append(_("Only the sheet %(name)s is read.") % {"name": sheet.name})
    if sheet.has_media:
        reading.remarks.append(_("Only the words are read, and not the pictures or sounds."))
    if table.blocks != blocks:
        reading.remarks += _unread(table.rows[start:], [*used], blocks)
    elif table.remark:
        reading.remarks.append(table.remark)
    _find_pairs(reading, lined_up, table.is_typed, sides)
    _look_for_lost_letters(reading, lined_up, sheet.has_small_alphabet)
    _divide_in_parts(reading)
    if wanted.headings is None:
        _ask_about_headings(reading, verdicts)
    if not wanted.blocks:
        _ask_about_columns(reading, table, used)
    return reading


def _verdicts(table: Table, rows: list[Texts]) -> list[Verdict]:
    if table.headings is not None:
        return [Verdict.HEADING] * table.headings
    return headings.judge(rows, table.is_typed)


def _find_pairs(
    reading: Reading, lined_up: list[list[Texts]], is_typed: bool, sides: tuple[str, str]
) -> None:
    start, skipped = reading.choices.headings or 0, Findings()
    for row in reading.rows[:start]:
        skipped.skip(_where(row), _("It is a title or a heading."))
    for block in lined_up:
        above = {texts for texts in block[:start] if all(texts)}  # Repeated on each page.
        is_subtitle = headings.subtitle_test(block[start:])
        for row, texts in zip(reading.rows[start:], block[start:], strict=True):
            own = row.cells if is_typed and len(row.cells) == 1 else texts
            if texts in above or not (any(texts) or len(lined_up) == 1):
                continue
            if own != texts and is_subtitle(own[0]):
                skipped.skip(_where(row), _("It is a title or a heading."))
            elif reason := fault(own):
                skipped.skip(_where(row), reason)
            else:
                reading.pairs.append(FoundPair(_where(row), _pair(own, sides)))
    reading.remarks += skipped.remarks


def _look_for_lost_letters(reading: Reading, lined_up: list[list[Texts]], is_sure: bool) -> None:
    """Refuse the whole of such a list, since a lost last letter looks like any question mark."""
    start = reading.choices.headings or 0
    for block in lined_up:
        for row, texts in zip(reading.rows[start:], block[start:], strict=True):
            if lost_letters.are_in(texts):
                text = _(
                    "%(where)s has question marks in place of letters. Excel writes them when it "
                    "saves plain CSV. Save the original as XLSX or as CSV UTF-8."
                ) % {"where": _where(row)}
                if is_sure:
                    reading.problem = text
                else:
                    reading.remarks.insert(0, text)
                return


def _where(row: Row) -> str:
    # Enough to copy from, for one who wants to mend the row.
    excerpt = " = ".join(filter(None, dict.fromkeys(row.cells)))[:300]
    return _("Row %(row)d (%(text)s)") % {"row": row.number, "text": excerpt}


def _pair(texts: Texts, sides: tuple[str, str]) -> Pair:
    first, *second = map(Face.typed, dict.fromkeys(texts), sides)
    return Pair(first, second[0] if second else None)


def fault(texts: Texts) -> str:
    """Return why these texts cannot be a pair, or "" if they can."""
    if not all(texts):
        return _("One of the two cards is missing.")
    if max(map(len, texts)) > LONGEST_TEXT:
        return _("A card has room for %(limit)d characters.") % {"limit": LONGEST_TEXT}
    if any(map(is_garbled, texts)):
        return _("Some letters are unreadable. Save the file as XLSX or as CSV UTF-8") + "."
    return ""


def _languages(
    rows: list[Texts], start: int, wanted: tuple[str | None, str | None]
) -> tuple[str, str]:
    """Return each side's language: the chosen one, the one in its heading, or a guess."""
    named = headings.languages_named(rows[start - 1]) if start else []

    def of(side: int) -> str:
        if (chosen := wanted[side]) is not None:
            return chosen
        if side < len(named) and named[side]:
            return named[side]
        sample = rows[start : start + MOST_PAIRS]
        return languages.guess(texts[side] for texts in sample if side < len(texts))

    return of(0), of(1)


def _unread(rows: list[Row], used: list[int], blocks: tuple[Block, ...]) -> list[str]:
    """Name the columns that are left out, by the first of what they hold."""
    remarks = []
    for column in sorted({*used} - {column for block in blocks for column in block})[:20]:
        if held := [row.cell(column)[:30] for row in rows if row.cell(column)][:3]:
            remark = _("Column %(number)d is not read: %(text)s …")
            remarks.append(remark % {"number": column + 1, "text": ", ".join(held)})
    return remarks


def _divide_in_parts(reading: Reading) -> None:
    """Keep only the chosen part of a list that is too long for one set."""
    pairs = reading.pairs
    repeats = Repeats()
    if sum(not repeats.claim(pair) for _where, pair in pairs) <= MOST_PAIRS:
        reading.choices = replace(reading.choices, part=0)
        return
    size = ceil(len(pairs) / ceil(len(pairs) / MOST_PAIRS))
    parts = [pairs[start : start + size] for start in range(0, len(pairs), size)]
    reading.parts = [f"{part[0].pair.first.name} … {part[-1].pair.first.name}" for part in parts]
    number = min(max(reading.choices.part, 1), len(parts))
    reading.choices = replace(reading.choices, part=number)
    reading.pairs = parts[number - 1]


def _ask_about_headings(reading: Reading, verdicts: list[Verdict]) -> None:
    for row, verdict in zip(reading.rows, verdicts, strict=False):
        if verdict == Verdict.LIKELY_HEADING:
            question = _("%(where)s may be a pair. It is read as a heading. Is that right?")
        elif verdict == Verdict.LIKELY_PAIR:
            question = _("%(where)s may be a heading. It is read as a pair. Is that right?")
        else:
            continue
        reading.questions["headings"] = question % {"where": _where(row)}


def _as_full_as(column: int, used: dict[int, list[str]]) -> list[int]:
    """Return the columns that hold as much as this one, or one cell less."""
    fewest = len(used.get(column, [])) - 1
    return [each for each, values in used.items() if len(values) >= fewest] if fewest > 0 else []


def _ask_about_columns(reading: Reading, table: Table, used: dict[int, list[str]]) -> None:
    (first, second), *others = reading.choices.blocks
    if table.doubt:
        reading.questions["columns"] = table.doubt
    elif table.blocks:
        return
    elif second is not None and columns.counts_rows(used[first]):
        question = _(
            "Column %(number)d may only number the rows. It is read as cards. Is that right?"
        )
        reading.questions["columns"] = question % {"number": first + 1}
    elif not others and len(_as_full_as(first, used)) == 4:
        question = _("The list may be two blocks side by side. One is read. Is that right?")
        reading.questions["columns"] = question
