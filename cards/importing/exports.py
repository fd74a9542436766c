"""Our own export, which carries a whole set to another school. See `docs/formats.md`."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import IO, Any
from zipfile import ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec.structs import replace

from cards import collection, models, uploads
from cards.faces import LONGEST_TEXT, Face
from cards.importing.findings import Findings
from cards.models import CardSet
from cards.names import known_languages
from cards.pairs import Pair, uploads_of
from cards.recording.carried import CarriedRecording
from files import media
from files.archives import read_entry, read_json
from files.errors import FileError

INDEX = "card-set.json"
FORMAT = 1
ENDING = "vriogvend"  # Safari would unpack a file that ends in "zip".


@dataclass(frozen=True)
class Contents:
    format: int
    names: dict[str, str]
    pairs: list[Pair]
    recordings: list[CarriedRecording] = field(default_factory=list)
    # The slug of the built-in set that an import puts the recordings on, in place of making a copy.
    recordings_for: str = ""

    @property
    def files(self) -> list[str]:
        return sorted({*uploads_of(self.pairs), *(each.sound for each in self.recordings)})


def write(card_set: CardSet, recordings: Sequence[CarriedRecording] = ()) -> IO[bytes]:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w") as archive:  # The files are compressed already.
        missing = uploads.missing([*uploads_of(card_set.pairs), *(x.sound for x in recordings)])
        pairs = [pair.with_each_face(lambda x: _without(x, missing)) for pair in card_set.pairs]
        whole = [each for each in recordings if each.sound not in missing]
        is_for_built_in = whole and card_set.is_built_in and card_set.is_by_ear
        slug = card_set.slug if is_for_built_in else ""
        contents = Contents(FORMAT, card_set.names, pairs, whole, slug)
        archive.writestr(INDEX, msgspec.json.format(msgspec.json.encode(contents)))
        for name in contents.files:
            archive.writestr(f"files/{name}", uploads.read(name))
    file.seek(0)
    return file


def _without(face: Face, missing: set[str]) -> Face:
    """Return the face without its missing files. If nothing is left to show, it shows its name."""
    if face.sound in missing:
        face = replace(face, sound="")
    if face.value in missing or (face.kind == "sound" and not face.sound):
        return replace(Face.typed(face.name[:LONGEST_TEXT]), sound=face.sound, says=face.says)
    return face


def read(found: Findings, archive: ZipFile) -> None:
    written_in = read_json(archive, INDEX, dict[str, Any]).get("format")
    if isinstance(written_in, int) and written_in > FORMAT:
        raise ValidationError(_("The file is from a newer Vri og vend. Upgrade, and try again."))
    contents = read_json(archive, INDEX, Contents)
    if len(contents.pairs) > models.MOST_PAIRS or not all(x.is_well_formed for x in contents.pairs):
        raise FileError("damaged")
    if not all(each.is_well_formed for each in contents.recordings):
        raise FileError("damaged")
    if not re.fullmatch("[a-z0-9-]{0,50}", contents.recordings_for):
        raise FileError("damaged")

    names, renamed = contents.files, {}
    files = (read_entry(archive, f"files/{name}", media.MOST_PICTURE_MB) for name in names)
    for name, file in zip(names, media.prepare(files, keep_clean=True), strict=True):
        if isinstance(file, FileError):
            raise file
        if file.is_picture != name.endswith(".jpg"):
            raise FileError("damaged")
        renamed[name] = found.keep(file)
    recordings = [replace(each, sound=renamed[each.sound]) for each in contents.recordings]
    if contents.recordings_for:
        found.for_built_in.setdefault(contents.recordings_for, []).extend(recordings)
        return
    found.names = found.names or known_languages(contents.names, collection.LONGEST_NAME)
    for number, pair in enumerate(contents.pairs, 1):
        own = pair.with_each_face(lambda face: _with_files(face, renamed))
        found.add(_("Pair %(number)d") % {"number": number}, own)
    found.recordings += recordings


def _with_files(face: Face, renamed: dict[str, str]) -> Face:
    value = renamed[face.value] if face.kind == "picture" else face.value
    return replace(face, value=value, sound=renamed.get(face.sound, ""))
