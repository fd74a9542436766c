"""The rows of pairs in a card set's form."""

import re
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext
from msgspec.structs import replace

from cards.editor.item_ids import Change
from cards.faces import Face
from cards.names import language_shown
from cards.pairs import Pair
from files.text import tidy


@dataclass
class Row:
    """One pair in the list, as it is being edited.

    Beside each card is a box for its text or, if it has none, its name.
    """

    pair: Pair
    texts: tuple[str, str]
    error: str = ""
    number: str = ""  # On the page that was sent.
    answer: str = ""  # What the teacher says that the change means.
    moves_to: int | None = None
    change: Change | None = None

    @classmethod
    def of(cls, pair: Pair) -> "Row":
        return cls(pair, (_text(pair.first), _text(pair.second)))

    def retyped(self, first: str, second: str) -> "Row":
        face = _retyped(self.pair.first, first)
        if face is None:
            return Row(self.pair, (first, second), gettext("The first card needs a text."))
        pair = self.pair.edited(first=face, second=_retyped(self.pair.second, second))
        if not all(each.is_well_formed for each in pair.faces):
            return Row(self.pair, (first, second), gettext("A card's text is missing or too long."))
        return Row.of(pair.edited(second=None) if pair.second == face else pair)


def rows_sent(data: Any, draft: list[Pair]) -> list[Row]:
    """Return the pairs that a page showed, as they were retyped, less those ticked for removal."""
    return [
        _row_sent(data, pair, number)
        for number, pair in enumerate(draft, 1)
        if f"remove-{number}" not in data
    ]


def _row_sent(data: Any, pair: Pair, number: int) -> Row:
    first = data.get(f"first-{number}", _text(pair.first))
    second = data.get(f"second-{number}", _text(pair.second))
    row = Row.of(pair).retyped(tidy(first), tidy(second))
    row.number = str(number)
    row.answer = data.get(f"meaning-{number}", "")
    place = data.get(f"place-{number}", "").strip()
    if re.fullmatch("[0-9]{1,6}", place) and int(place) != number:
        row.moves_to = int(place)
    return row


def reordered(rows: list[Row]) -> list[Row]:
    """Put the rows that have been given a new place there. The others keep their order."""
    ordered = [row for row in rows if row.moves_to is None]
    moved = [row for row in rows if row.moves_to is not None]
    free_from = 0  # Rows that are given the same place follow each other.
    for row in sorted(moved, key=attrgetter("moves_to")):
        assert row.moves_to is not None
        index = max(row.moves_to - 1, free_from)
        ordered.insert(index, row)
        free_from = index + 1
    return ordered


def _text(face: Face | None) -> str:
    if face is None:
        return ""
    return face.value if face.is_typed else face.name


def _retyped(face: Face | None, text: str) -> Face | None:
    if text == _text(face):
        return face
    if face and not face.is_typed:
        names = {**face.names, language_shown(face.names): text}
        return replace(face, names={code: name for code, name in names.items() if name})
    if not text:
        return None
    if face is None:
        return Face.typed(text)
    typed = Face.typed(text, face.language)
    if face.says and typed.look == face.look:
        return replace(face, value=text)
    return replace(typed, sound=face.sound, credit=face.credit)
