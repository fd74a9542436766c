"""The preview of a word list or a package in the editor, and the corrections to it."""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.core.files import File
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property
from django.views.decorators.http import require_POST

from cards import languages
from cards.editor.fields import LanguageField, PairsField
from cards.importing import reading, word_lists
from cards.importing.findings import Findings
from cards.importing.word_lists import Choices, Reading
from cards.importing.word_lists.cells import Block
from cards.pairs import Pair
from files import tables
from files.errors import FileError
from files.sheets import MOST_COLUMNS
from pages.teacher.sets.rows import rows_sent
from players.access import current_editor

MOST_LISTS = 5
ROWS_SHOWN, COLUMNS_SHOWN = 6, 12


def prefix_of(file: "File[Any] | None") -> str:
    """Return what the names of a list's fields start with. Without a file, it was pasted."""
    if not file:
        return "list"
    mark = sha256(f"{file.name} {file.size}".encode()).hexdigest()[:8]
    return f"list{mark}"


def was_shown(data: Any, prefix: str) -> bool:
    return f"{prefix}-shown" in data


def wanted(data: Any, prefix: str) -> Choices:
    """Return what the teacher has corrected. The rest is guessed again, in the light of that."""
    try:
        applied, earlier = msgspec.json.decode(
            data.get(f"{prefix}-shown", ""), type=tuple[Choices, Choices]
        )
        sent = _sent(data, prefix)
    except (msgspec.DecodeError, ValueError):
        return Choices()
    changed = {name: value for name, value in vars(sent).items() if value != getattr(applied, name)}
    if "sheet" in changed:
        return Choices(sheet=sent.sheet)
    if "blocks" in changed:
        changed |= {"languages": (None, None), "part": 0}
    choices = replace(earlier, **changed)
    return choices if _is_possible(choices) else Choices()


def _sent(data: Any, prefix: str) -> Choices:
    def column(name: str) -> int | None:
        value = data.get(f"{prefix}-{name}")
        return int(value) if value else None

    blocks = []
    for number in range(COLUMNS_SHOWN // 2):
        first, second = column(f"first{number}"), column(f"second{number}")
        if first is not None:
            blocks.append((first, second))
    return Choices(
        sheet=data.get(f"{prefix}-sheet", ""),
        blocks=tuple(blocks),
        headings=max(map(int, data.getlist(f"{prefix}-headings")), default=0),
        languages=(data.get(f"{prefix}-language0", ""), data.get(f"{prefix}-language1", "")),
        part=int(data.get(f"{prefix}-part", 0)),
    )


def _is_possible(choices: Choices) -> bool:
    columns = [column or 0 for block in choices.blocks for column in block]
    return (
        all(0 <= column < MOST_COLUMNS for column in columns)
        and len(columns) <= COLUMNS_SHOWN
        and min(choices.headings or 0, choices.part) >= 0
        and all(languages.is_code(code or "") for code in choices.languages)
    )


@dataclass
class Preview:
    prefix: str
    name: str
    wanted: Choices
    reading: Reading
    earlier: list[Pair]  # Those that the set will have by the time this list is added.

    def __post_init__(self) -> None:
        self.found, self.refusal = Findings(self.earlier), ""
        try:
            word_lists.add(self.found, self.reading)
        except ValidationError as error:  # Saving takes none of such a list.
            self.found, self.refusal = Findings(), " ".join(error.messages)

    @property
    def shown(self) -> str:
        # A part that is on show is chosen, also if nobody has touched it.
        kept = replace(self.wanted, part=self.reading.choices.part)
        return msgspec.json.encode((self.reading.choices, kept)).decode()

    @cached_property
    def columns(self) -> list[int]:
        return sorted({*self.reading.columns[:COLUMNS_SHOWN], *self._chosen_columns})

    @property
    def _chosen_columns(self) -> set[int]:
        blocks = self.reading.choices.blocks
        return {column for block in blocks for column in block if column is not None}

    @property
    def blocks(self) -> list[Block | tuple[None, None]]:
        """Return the blocks that are read, and an empty one if there are columns left for it."""
        blocks = self.reading.choices.blocks
        has_room = min(len(self.columns), COLUMNS_SHOWN) >= 2 * len(blocks) + 2
        return [*blocks, (None, None)] if has_room else [*blocks]

    @property
    def rows(self) -> list[tuple[int, list[tuple[str, bool]]]]:
        """Return the top rows: each one's number, and each cell with whether it is a card."""
        headings = self.reading.choices.headings or 0
        found = []
        for place, row in enumerate(self.reading.rows[: headings + ROWS_SHOWN]):
            with_cards = self._chosen_columns if place >= headings else set()
            cells = [(row.cell(column), column in with_cards) for column in self.columns]
            found.append((row.number, cells))
        return found

    @property
    def language_fields(self) -> list[forms.BoundField]:
        form, choices = forms.Form(prefix=self.prefix), self.reading.choices
        has_second = any(second is not None for _first, second in choices.blocks)
        sides = 2 if has_second else 1
        for side, code in enumerate(choices.languages[:sides]):
            form.fields[f"language{side}"] = LanguageField(side, code or "")
        return list(form)


@dataclass
class PackagePreview:
    """What an H5P file or an export holds. It says itself which cards are pairs."""

    name: str
    found: Findings


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Show what the chosen files and the pasted words would add to the set, which is unchanged."""
    current_editor(request)
    previews: list[Preview | PackagePreview] = []
    errors = []
    earlier = _pairs_on_page(request.POST)
    # In the order of saving, since the first list that has a card gets it.
    for file in [*request.FILES.getlist("files")[:MOST_LISTS], None]:
        try:
            shown = _of_package(file, earlier) or _of_list(request.POST, file, earlier)
        except FileError as error:
            errors.append(reading.refusal(file, error) if file else str(error))
        except ValidationError as error:
            errors.append(f"{file}: {' '.join(error.messages)}")
        else:
            if shown:
                previews.append(shown)
                earlier = earlier + shown.found.pairs
    previews.sort(key=lambda each: bool(each.name))  # The pasted words stay next to their box.
    context = {"previews": previews, "errors": errors}
    return render(request, "editor/_lists.html", context)


def _of_package(file: "File[Any] | None", earlier: list[Pair]) -> PackagePreview | None:
    found = Findings(earlier)
    if not (file and reading.read_package(found, file)):
        return None
    found.store_files()  # So that they can be shown. Upkeep deletes those that no set takes.
    return PackagePreview(file.name or "", found)


def _of_list(data: Any, file: "File[Any] | None", earlier: list[Pair]) -> Preview | None:
    sheets = reading.sheets_in(file) if file else tables.read_text(data.get("paste", ""))
    if not sheets:
        return None
    prefix = prefix_of(file)
    choices = wanted(data, prefix)
    name = (file.name or "") if file else ""
    return Preview(prefix, name, choices, word_lists.preview(sheets, choices), earlier)


def _pairs_on_page(data: Any) -> list[Pair]:
    try:
        draft = PairsField().clean(data.get("draft"))
    except ValidationError:  # Saving says that the page is out of date.
        return []
    return [row.pair for row in rows_sent(data, draft)]
