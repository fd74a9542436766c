"""The pairs in whatever is brought: pictures, sounds, a word list, H5P, or our own export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cards import faces
from cards.faces import Face
from cards.importing import exports, h5p, word_lists
from cards.importing.findings import Findings
from cards.names import in_default_language, translated
from cards.pairs import Pair
from files import anki, media, tables
from files.archives import MB, is_zip, open_zip
from files.errors import FileError
from files.sheets import Sheet
from files.text import WORLDWIDE, tidy

MOST_MB = 250
MOST_UNPACKED_MB = 300
MOST_FILES = 200

_LIST_ENDINGS = re.compile(
    r"\.(csv|tsv|txt|xlsx?|ods|docx|apkg|colpkg|h5p|zip|vriogvend)$", re.IGNORECASE
)
_CAMERAS_NAME = re.compile(
    r"(IMG|DSC|PXL|DCIM|P|image|bilde)?[ \d()-]{4,}|[0-9A-F-]{36}", re.IGNORECASE
)


def batches(found: Findings, files: Sequence["File[Any]"]) -> list[list["File[Any]"]]:
    """Divide the files into what is read all or nothing.

    The pictures and sounds go together, and every other file alone.
    """
    if len(files) > MOST_FILES:
        reason = _("Choose at most %(limit)d files at a time.")
        raise ValidationError(reason % {"limit": MOST_FILES})
    loose = [file for file in files if media.is_media(_start(file))]
    others = []
    for file in (file for file in files if file not in loose):
        if loose and not _LIST_ENDINGS.search(_name(file)):  # Whatever else lay in the folder.
            found.skip(_name(file), FileError("not_media"))
        else:
            others.append([file])
    return [loose, *others]


def read(
    found: Findings,
    files: Sequence["File[Any]"] = (),
    text: str = "",
    wanted: word_lists.Choices | None = None,
) -> None:
    """Add the pairs in these files and this text to `found`. A word list is read as `wanted`.

    A bad picture or sound is skipped. Any other fault raises `ValidationError`.
    """
    try:
        if sum(file.size for file in files) > MOST_MB * MB:
            raise FileError("too_large", {"limit": MOST_MB})
        loose = [file for file in files if media.is_media(_start(file))]
        _read_loose(found, loose)
        word_lists.read(found, tables.read_text(text), wanted)
    except FileError as error:
        raise ValidationError(str(error)) from None
    for file in (file for file in files if file not in loose):
        try:
            if not read_package(found, file):
                word_lists.read(found, sheets_in(file), wanted)
        except FileError as error:
            raise ValidationError(refusal(file, error)) from None


def refusal(file: "File[Any]", error: FileError) -> str:
    unknown = _(
        "It is not a picture, a sound or a list that can be read. "
        "Save a picture as JPEG, a sound as MP3, and a list as XLSX or DOCX."
    )
    return f"{_name(file)}: {unknown if error.reason == 'not_a_table' else error}"


def title(file: "File[Any]") -> str:
    return tidy(re.sub(r"_|(?<!\d)-(?=\d+$)", " ", PurePath(_name(file)).stem)) or _name(file)


@dataclass
class _LooseCard:
    """A card that is put together from a picture, a sound or both."""

    file_name: str
    names: dict[str, str]
    picture: str = ""
    sound: str = ""

    def has_room_for(self, file: media.Media) -> bool:
        return not (self.picture if file.is_picture else self.sound)

    @property
    def face(self) -> Face:
        kind = "picture" if self.picture else "sound"
        return Face(kind, value=self.picture, names=self.names, sound=self.sound)


def _read_loose(found: Findings, files: list["File[Any]"]) -> None:
    """Read pictures and sounds that come as files of their own.

    A picture and a sound with one name become one card, which is both seen and heard.
    """
    cards: list[_LooseCard] = []
    answers = media.prepare(file.read(media.MOST_PICTURE_MB * MB + 1) for file in files)
    for file, answer in zip(files, answers, strict=True):
        if isinstance(answer, FileError):
            found.skip(_name(file), answer)
            continue
        names = in_default_language(title(file)[: faces.LONGEST_NAME])
        namesakes = (card for card in cards if _is_same(card.names, names))
        card = next((each for each in namesakes if each.has_room_for(answer)), None)
        if card is None:
            card = _LooseCard(_name(file), names)
            cards.append(card)
        if answer.is_picture:
            card.picture = found.keep(answer)
        else:
            card.sound = found.keep(answer)
    for card in cards:
        face = card.face
        others = found.earlier + found.pairs if face.kind == "picture" else []
        if any(_is_same(other.first.names, face.names) for other in others):
            remark = _("More than one pair is called “%(name)s”. See that they cannot be confused.")
            found.remarks.append(remark % {"name": face.name})
        found.add(card.file_name, Pair(face))
    if any(_CAMERAS_NAME.fullmatch(translated(card.names)) for card in cards):
        found.remarks.append(_("Some pictures have the camera's names, which are read aloud."))


def _is_same(names: dict[str, str], others: dict[str, str]) -> bool:
    return translated(names).casefold() == translated(others).casefold()


def read_package(found: Findings, file: "File[Any]") -> bool:
    """Read an H5P file or an export, and return False if the file is neither."""
    if is_zip(_start(file)):
        with open_zip(file, MOST_UNPACKED_MB) as archive:
            for source in (h5p, exports):
                if source.INDEX in archive.namelist():
                    source.read(found, archive)
                    return True
    return False


def sheets_in(file: "File[Any]") -> list[Sheet]:
    if is_zip(_start(file)):
        with open_zip(file, MOST_UNPACKED_MB) as archive:
            if anki.is_package(archive):
                return anki.read(archive)
    file.seek(0)
    data = file.read(tables.MOST_MB * MB + 1)
    if not data:
        raise FileError("empty")
    language = get_language() or settings.LANGUAGE_CODE
    return tables.read_file(data, shown_in=language, encodings=WORLDWIDE)


def _start(file: "File[Any]") -> bytes:
    file.seek(0)
    start: bytes = file.read(32)
    file.seek(0)
    return start


def _name(file: "File[Any]") -> str:
    return tidy(PurePath(file.name or "").name)
