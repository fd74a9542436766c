"""A card set's form. It carries its own pairs, so a mistake costs nothing that was brought."""

from hashlib import sha256
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards import faces, rivals, uploads
from cards.collection import LONGEST_NAME
from cards.editor import item_ids
from cards.editor.fields import LanguageField, PairsField, RecordingsField
from cards.editor.forms import CollectionForm
from cards.faces import Face, FaceKind
from cards.importing import reading
from cards.importing.findings import Findings
from cards.importing.word_lists import UndecidedError
from cards.models import CardSet
from cards.names import in_default_language
from cards.pairs import Pair, Repeats, languages_of, uploads_of
from cards.recording import carried
from pages.teacher.sets import list_preview
from pages.teacher.sets.rows import Row, reordered, rows_sent
from players.models import User

LANGUAGE_FIELDS = ("first_language", "second_language")


def _mark(pair: Pair) -> str:
    return sha256(msgspec.json.encode(pair, order="sorted")).hexdigest()[:12]


class SetForm(CollectionForm[CardSet]):
    draft = PairsField()
    recordings = RecordingsField()
    paste = forms.CharField(
        label=_("Words"),
        help_text=_(
            "Paste two columns from a spreadsheet, or type a pair on each line, as in "
            "“hund = dog”. A word alone on its line gives two cards that are the same."
        ),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    with_words = forms.BooleanField(
        label=_("Pair each one with its name as a word"), required=False
    )

    def __init__(self, data: Any, files: Any, instance: CardSet, editor: User) -> None:
        super().__init__(data, files, instance, editor)
        self.rows = [Row.of(pair) for pair in instance.pairs]
        self.remarks: list[str] = []
        self._recordings: list[carried.CarriedRecording] = []
        self.for_built_in: dict[str, list[carried.CarriedRecording]] = {}
        self._new_sounds: list[Row] = []
        for side, code in enumerate(languages_of(instance.pairs)):
            self.fields[LANGUAGE_FIELDS[side]] = LanguageField(side, code)
        # The stored pairs, by which the next request can tell what others have changed since.
        self._stored_pairs = {_mark(pair): pair for pair in instance.pairs}

    @property
    def stored_marks(self) -> str:
        return " ".join(self._stored_pairs)

    @property
    def marked_rows(self) -> list[tuple[Row, str]]:
        """Return each row with its fault. A missing file does not keep the set from being saved."""
        missing = gettext("Its picture or sound is missing. Change the pair, or remove it.")
        absent = uploads.missing(uploads_of(row.pair for row in self.rows))
        marked = []
        for row in self.rows:
            lacks_a_file = not absent.isdisjoint(uploads_of([row.pair]))
            marked.append((row, missing if lacks_a_file and not row.error else row.error))
        return marked

    @property
    def kept_apart(self) -> list[list[Pair]]:
        """Return the groups of pairs that never lie together, each group once."""
        return rivals.groups({row.pair.id: row.pair for row in self.rows})

    @property
    def wrong_answers(self) -> list[Pair]:
        return [row.pair for row in self.rows if row.pair.has_wrong_answer]

    @property
    def draft_text(self) -> str:
        # Of two rows that were one pair, the one that the teacher keeps must get its answers.
        pairs = []
        for row in self.rows:
            as_sent = row.change.as_sent if row.change else None
            pairs.append(as_sent or row.pair)
        return msgspec.json.encode(pairs).decode()

    @property
    def recordings_text(self) -> str:
        return msgspec.json.encode(self._recordings).decode()

    def number_after_saving(self, number: str) -> int | None:
        """Return a row's number once others have been removed. "new" is the one after the last."""
        if number == "new":
            return len(self.rows) + 1
        places = (place for place, row in enumerate(self.rows, 1) if row.number == number)
        return next(places, None) if number else None

    def clean(self) -> dict[str, Any]:
        if "draft" in self.cleaned_data:
            self.rows = rows_sent(self.data, self.cleaned_data["draft"])
        if self.instance.pk and "stored" in self.data:
            self._take_in_others_changes({*self.data["stored"].split()})
            self._take_in_others_order(self.data["stored"].split())
        self._recordings = self.cleaned_data.get("recordings", [])
        self._apply_languages()
        names_brought = self._take_in_additions()
        self.require_name(names_brought)
        self._voice_words()
        self._lend_languages()
        self._settle_items()
        self.rows = reordered(self.rows)
        repeats = Repeats()
        for row in self.rows:
            row.error = row.error or repeats.claim(row.pair)
        if any(row.error for row in self.rows):
            self.add_error(None, _("Mend or remove the pairs that are marked below."))
        self.instance.set_pairs(row.pair for row in self.rows)
        return self.cleaned_data

    @transaction.atomic
    def save(self) -> bool:
        if not super().save():
            return False
        carried.add_to(self.instance, self._recordings)
        return True

    def _settle_items(self) -> None:
        changes = [item_ids.Change(row.pair, row.answer, not row.number) for row in self.rows]
        item_ids.settle(changes, self.instance, self.cleaned_data.get("draft", []))
        for row, change in zip(self.rows, changes, strict=True):
            row.pair, row.change = change.pair, change
        self.remarks += [change.remark for change in changes if change.replaces]
        if any(change.is_undecided for change in changes):
            self.add_error(
                None, _("Say below whether each change is a correction or something new.")
            )

    def _take_in_others_order(self, stored_before: list[str]) -> None:
        """Follow the stored order, if somebody has changed that since the page was opened."""
        then = [mark for mark in stored_before if mark in self._stored_pairs]
        if then != [mark for mark in self._stored_pairs if mark in stored_before]:
            places = {pair.id: place for place, pair in enumerate(self.instance.pairs)}
            self.rows.sort(key=lambda row: places.get(row.pair.id, len(places)))

    def _take_in_others_changes(self, stored_before: set[str]) -> None:
        """Drop the untouched rows that have gone since the page was opened, and add the new."""
        gone = stored_before - self._stored_pairs.keys()
        self.rows = [row for row in self.rows if row.error or _mark(row.pair) not in gone]
        known = stored_before | {_mark(row.pair) for row in self.rows}
        own = {row.pair.id for row in self.rows}
        for place, (mark, pair) in enumerate(self._stored_pairs.items()):
            if mark not in known:
                if pair.id in own:
                    remark = gettext("The pair was changed meanwhile, so yours was added.")
                    self.remarks.append(f"{pair}: {remark}")
                self.rows.insert(place, Row.of(pair))

    def _apply_languages(self) -> None:
        """Give all the words on a side the language that was chosen for it."""
        chosen = [
            self.cleaned_data.get(name) if name in self.data and name in self.changed_data else None
            for name in LANGUAGE_FIELDS
        ]
        for row in self.rows:
            row.pair = row.pair.with_languages(*chosen)

    def _voice_words(self) -> None:
        """Give each new sound to the word that its file is named after, if the set has it."""
        if not self._new_sounds:
            return
        others = [row for row in self.rows if row not in self._new_sounds]
        words = [(row, {face.word for face in row.pair.all_faces}) for row in others]
        for new in self._new_sounds:
            sound = new.pair.first
            word = sound.word
            named = [row for row, own in words if word in own]
            for row in named:
                row.pair = row.pair.with_sounds({word: sound.sound})
            if named:
                self.rows.remove(new)
                self.remarks.append(gettext("“%(name)s” now has a voice.") % {"name": sound.name})

    def _lend_languages(self) -> None:
        """Give a new or retyped word without a language that of its side."""
        usual = languages_of([row.pair for row in self.rows])
        for row in self.rows:
            if _mark(row.pair) not in self._stored_pairs:
                sides = zip(row.pair.faces, usual, strict=True)
                row.pair = row.pair.with_languages(*(face.language or code for face, code in sides))
        if self.errors:  # The form comes back with what its rows now hold.
            for name, code in zip(LANGUAGE_FIELDS, usual, strict=True):
                self.set_value(name, code)

    def _take_in_additions(self) -> dict[str, str]:
        """Turn new files and text into rows even in a faulty form, and return any name given."""
        strays, added = Findings(), []
        try:
            added = [
                self._add(each) for each in reading.batches(strays, self.files.getlist("files"))
            ]
        except ValidationError as error:
            self.add_error(None, error)
        self.remarks += strays.remarks
        text = self.cleaned_data.get("paste", "")
        pasted = self._add(text=text)
        if text and pasted and "paste" not in self.errors:
            self.set_value("paste", "")
        return next((found.names for found in added if found and found.names), {})

    def _add(self, files: Any = (), text: str = "") -> Findings | None:
        found = Findings(earlier=[row.pair for row in self.rows])
        prefix = list_preview.prefix_of(files[0] if files else None)
        try:
            reading.read(found, files, text, list_preview.wanted(self.data, prefix))
        except ValidationError as error:
            self.add_error("paste" if text else None, error)
            if isinstance(error, UndecidedError) and not self.data.get("paste"):
                # The browser forgets the file, so its rows come back as words.
                lines = ("\t".join(row.cells) for row in error.reading.rows)
                self.set_value("paste", "\n".join(lines))
            return None
        if not list_preview.was_shown(self.data, prefix):
            self.remarks += found.questions.values()
        found.store_files()
        self._recordings += found.recordings
        for slug, recordings in found.for_built_in.items():
            self.for_built_in.setdefault(slug, []).extend(recordings)
        if len(files) == 1 and len(found.pairs) > 1:
            found.names = found.names or in_default_language(reading.title(files[0])[:LONGEST_NAME])
        self.remarks += found.remarks
        for pair in found.pairs:
            row = Row.of(self._with_word(pair))
            self.rows.append(row)
            if pair.first.kind == FaceKind.SOUND and not pair.second and not found.names:
                self._new_sounds.append(row)
        return found

    def _with_word(self, pair: Pair) -> Pair:
        if not self.cleaned_data.get("with_words") or pair.second or pair.first.is_typed:
            return pair
        return pair.edited(second=Face.typed(pair.first.name[: faces.LONGEST_TEXT]))
