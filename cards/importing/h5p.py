"""H5P's Memory Game, Dialog Cards and Flashcards, alone or within a book or a presentation.

Their JSON is loosely typed, so each value is checked when read.
"""

import posixpath
from collections import Counter
from typing import Any, NamedTuple, TypeVar
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec.structs import replace

from cards import collection, faces, languages, models
from cards.faces import Face
from cards.importing import word_lists
from cards.importing.findings import Findings
from cards.names import in_default_language, in_every_language
from cards.pairs import Pair
from files import media
from files.archives import read_entry, read_json
from files.errors import FileError
from files.media import Media
from files.text import from_html

INDEX = "h5p.json"
MEMORY = "H5P.MemoryGame"
# The key under which each library has its cards.
LIBRARIES = {MEMORY: "cards", "H5P.Dialogcards": "dialogs", "H5P.Flashcards": "cards"}


class Side(NamedTuple):
    """The keys under which H5P has one side of a pair."""

    picture: str
    sounds: str
    name: str


SIDES = (Side("image", "audio", "imageAlt"), Side("match", "matchAudio", "matchAlt"))
FRONT = Side("image", "audio", "imageAltText")  # Of a card with a question and an answer.

Value = TypeVar("Value", dict[str, Any], list[Any], str)
Files = dict[str, Media | FileError]


def read(found: Findings, archive: ZipFile) -> None:
    about = read_json(archive, INDEX, dict[str, Any])
    library = _text(about, "mainLibrary")[:80]
    content = read_json(archive, "content/content.json", dict[str, Any])
    games = _games(library, content)
    if not games:
        reason = _(
            "This H5P file holds %(kind)s. Only Memory Game, Dialog Cards and Flashcards can be "
            "imported. Copy the words and paste them, or save them as XLSX."
        )
        raise ValidationError(reason % {"kind": library or "?"})
    cards = [(name, card) for name, game in games for card in _get(game, LIBRARIES[name], [])]
    if len(cards) > models.MOST_PAIRS:
        raise ValidationError(
            _("A set holds at most %(limit)d pairs.") % {"limit": models.MOST_PAIRS}
        )
    found.names = found.names or in_default_language(
        _text(about, "title")[: collection.LONGEST_NAME]
    )

    files = _files(archive, [card for _name, card in cards])
    questions = _Questions([card for name, card in cards if name != MEMORY])
    for number, (name, card) in enumerate(cards, 1):
        where = _("Card %(number)d") % {"number": number}
        try:
            if name == MEMORY:
                pair = _pair(found, card, number, files)
            else:
                pair = questions.pair(found, card, files)
        except (FileError, _UnusableError) as error:
            found.skip(where, error)
        else:
            found.add(where, pair)
    if any(_text(card, "description") for _name, card in cards):
        found.remarks.append(_("The texts that H5P shows when a pair is found are not kept."))
    if questions.has_lost_pictures:
        found.remarks.append(_("Where a card has both a word and a picture, the word is kept."))


def _games(library: str, content: dict[str, Any]) -> list[tuple[str, object]]:
    """Return each library with cards and its content, in the order of the package."""
    games: list[tuple[str, object]] = []
    waiting: list[object] = [{"library": library, "params": content}]
    while waiting:
        part = waiting.pop()
        name = _get(part, "library", "").partition(" ")[0]
        if name in LIBRARIES:
            games.append((name, _get(part, "params", {})))
        elif isinstance(part, dict | list):
            waiting += reversed(part.values() if isinstance(part, dict) else part)
    return games


def _files(archive: ZipFile, cards: list[object]) -> Files:
    named = {_path(each) for card in cards for side in SIDES for each in _references(card, side)}
    paths = sorted(named & set(archive.namelist()))
    contents = (read_entry(archive, path, media.MOST_PICTURE_MB) for path in paths)
    return dict(zip(paths, media.prepare(contents), strict=True))


class _UnusableError(Exception):
    """A card's texts cannot be a pair. The message says why."""


class _Questions:
    """The cards that have a question on the front and an answer on the back."""

    def __init__(self, cards: list[object]) -> None:
        self._asked = Counter(_text(card, "text") for card in cards)
        self._front_language = languages.guess(self._asked)
        self._back_language = languages.guess(_text(card, "answer") for card in cards)
        self.has_lost_pictures = False

    def pair(self, found: Findings, card: object, files: Files) -> Pair:
        text = _text(card, "text")
        answer = _text(card, "answer").replace("\\/", "/")  # A bare one is between two answers.
        # Beside "What is this?" on every card, it is the picture or the sound that asks.
        is_own_question = self._asked[text] == 1 and text != answer
        is_word = is_own_question and not word_lists.fault((text, answer))
        if is_word and isinstance(card, dict) and _get(card, "image", {}).get("path"):
            self.has_lost_pictures = True
            card = {**card, "image": None}
        try:
            face = _face(found, card, FRONT, files)
        except FileError as error:
            if not is_word:
                raise
            found.skip(_path(_get(card, FRONT.sounds, [])[-1])[:80], error)
            face = None
        if face and not is_word:
            word = answer or text
            self._check(word)
            named = replace(face, names=face.names or in_default_language(word))
            return Pair(named, Face.typed(word, self._back_language))
        self._check(text, answer)
        front = replace(Face.typed(text, self._front_language), sound=face.sound if face else "")
        return Pair(front, None if text == answer else Face.typed(answer, self._back_language))

    def _check(self, *texts: str) -> None:
        if reason := word_lists.fault(texts):
            raise _UnusableError(reason)


def _pair(found: Findings, card: object, number: int, files: Files) -> Pair:
    first, second = (_face(found, card, side, files) for side in SIDES)
    if first is None:
        raise FileError("no_media")
    if not first.names:
        name = _text(card, "description")[: faces.LONGEST_NAME]
        names = in_default_language(name) or in_every_language(
            lambda: _("pair %(number)d") % {"number": number}
        )
        first = replace(first, names=names)
        remark = _("Card %(number)d has no name for screen readers, and is called “%(name)s”.")
        found.remarks.append(remark % {"number": number, "name": first.name})
    if second and not second.names:
        second = replace(second, names=first.names)
    return Pair(first, None if second == first else second)


def _face(found: Findings, card: object, side: Side, files: Files) -> Face | None:
    offered = {"value": [_get(card, side.picture, {})], "sound": _get(card, side.sounds, [])}
    parts: dict[str, Any] = {}
    credits = []
    for part, given in offered.items():
        if references := [each for each in given if _text(each, "path")]:
            try:
                reference, usable = _first_usable(references, files, is_picture=part == "value")
            except FileError as error:
                if not parts:
                    raise
                found.skip(_path(references[0])[:80], error)  # The picture will do alone.
                continue
            parts[part] = found.keep(usable)
            credits.append(_credit(_get(reference, "copyright", {})))
    if not parts:
        return None
    return Face(
        "picture" if "value" in parts else "sound",
        names=in_default_language(_text(card, side.name)[: faces.LONGEST_NAME]),
        credit="; ".join(dict.fromkeys(filter(None, credits)))[: faces.LONGEST_CREDIT],
        **parts,
    )


def _first_usable(references: list[Any], files: Files, is_picture: bool) -> tuple[object, Media]:
    """Return the first of these files that can be used.

    A sound may come in several formats.
    """
    fault = FileError("no_media")
    for reference in references:
        file = files.get(_path(reference), FileError("missing", {"name": _path(reference)[:80]}))
        if isinstance(file, Media) and file.is_picture == is_picture:
            return reference, file
        fault = file if isinstance(file, FileError) else FileError("not_media")
    raise fault


def _references(card: object, side: Side) -> list[Any]:
    return [_get(card, side.picture, {}), *_get(card, side.sounds, [])]


def _path(reference: object) -> str:
    path = _get(reference, "path", "").removesuffix("#tmp").replace("\\", "/")
    return "content" + posixpath.normpath(f"/{path.lstrip('/')}")


def _credit(rights: dict[str, Any]) -> str:
    licence = f"{_text(rights, 'license')} {_text(rights, 'version')}".strip()
    known = "" if _text(rights, "license") == "U" else licence  # U is for undisclosed.
    parts = [_text(rights, "author"), _text(rights, "year"), known, _text(rights, "title")]
    return ", ".join(filter(None, [*parts, _text(rights, "source")]))


def _text(owner: object, key: str) -> str:
    value = owner.get(key) if isinstance(owner, dict) else None
    return from_html(str(value)) if isinstance(value, str | int | float) else ""


def _get(owner: object, key: str, empty: Value) -> Value:
    value = owner.get(key) if isinstance(owner, dict) else None
    return value if isinstance(value, type(empty)) else empty
