"""Pictures and sounds, made fit to serve. They are known by their content, never by their name."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from files.archives import MB
from files.child import in_child
from files.errors import FileError

MOST_PICTURE_MB = 40
MOST_SOUND_MB = 10
# What one child process gets, which bounds both its time and our memory.
BATCH_MB, BATCH_FILES = 3, 50

CONTENT_TYPES = {
    "jpg": "image/jpeg",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "wav": "audio/wav",
    "ogg": "audio/ogg",
    "webm": "audio/webm",
}
NAME = re.compile(rf"[0-9a-f]{{32}}\.(?:{'|'.join(CONTENT_TYPES)})")
_SOUNDS = {
    "mp3": rb"ID3[\x02-\x04]\x00|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "m4a": rb"....ftyp(M4[ABV] |mp4[12]|iso[m2-6]|dash|3g[p2].|qt  )",
    "wav": rb"RIFF....WAVE",
    "ogg": rb"OggS\x00",
    "webm": rb"\x1a\x45\xdf\xa3",
    # FLAC, AIFF and CAF are converted. AMR, bare AAC and WMA are refused by their cause.
    "other": rb"fLaC|FORM....AIF[FC]|caff\0|#!AMR|\xff[\xf1\xf9]|\x30\x26\xb2\x75",
}
_VIDEO = rb"hdlr\0{8}vide|\x86.V_(VP[89]|AV1|MPEG4)"  # A track of pictures, in MP4 or WebM.
_OTHER_PICTURE = rb"II\*\0|MM\0\*|8BPS|\s*<svg"
_PICTURE = (
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|....ftyp(hei|hev|m[is]f1|avi)"
)


@dataclass(frozen=True)
class Media:
    data: bytes
    ending: str

    @cached_property
    def name(self) -> str:
        return f"{hashlib.sha256(self.data).hexdigest()[:32]}.{self.ending}"

    @property
    def is_picture(self) -> bool:
        return self.ending == "jpg"


def is_media(start: bytes) -> bool:
    return bool(
        _sound_ending(start) or re.match(_PICTURE + b"|" + _OTHER_PICTURE, start, re.DOTALL)
    )


def prepare(files: Iterable[bytes], keep_clean: bool = False) -> Iterator[Media | FileError]:
    """Yield each file as it is to be stored, or its fault.

    `keep_clean` is for our own exports. It spares what we have made, and a sound that an earlier
    release took and that cannot be converted.
    """
    batch: list[bytes] = []
    for data in files:
        batch.append(data)
        if sum(map(len, batch)) > BATCH_MB * MB or len(batch) == BATCH_FILES:
            yield from in_child(_prepare_all, batch, keep_clean)
            batch = []
    if batch:
        yield from in_child(_prepare_all, batch, keep_clean)


def prepare_voice(data: bytes) -> Media:
    """Return a spoken word as it is stored: without the silence around it, and evenly loud."""
    if not _sound_ending(data):
        raise FileError("unplayable")
    if len(data) > MOST_SOUND_MB * MB:
        raise FileError("too_large", {"limit": MOST_SOUND_MB})
    return in_child(_voice, data)


def _voice(data: bytes) -> Media:
    from files import sounds  # noqa: PLC0415 (only the child process needs the decoders)

    if _sound_ending(data) == "m4a":  # It cannot be decoded here.
        return _prepare(data, keep_clean=False)
    return Media(sounds.encoded(sounds.as_spoken(sounds.decoded(data))), "mp3")


def _prepare_all(batch: list[bytes], keep_clean: bool) -> list[Media | FileError]:
    answers: list[Media | FileError] = []
    for data in batch:
        try:
            answers.append(_prepare(data, keep_clean))
        except FileError as error:
            answers.append(error)
    return answers


def _prepare(data: bytes, keep_clean: bool) -> Media:
    if not is_media(data):
        raise FileError("not_media")
    if re.match(_OTHER_PICTURE, data):
        raise FileError("other_picture")
    ending = _sound_ending(data)
    if ending in ("m4a", "webm") and re.search(_VIDEO, data):
        raise FileError("video")
    limit = MOST_SOUND_MB if ending else MOST_PICTURE_MB
    if len(data) > limit * MB:
        raise FileError("too_large", {"limit": limit})
    return _sound(data, ending, keep_clean) if ending else _picture(data, keep_clean)


def _picture(data: bytes, keep_clean: bool) -> Media:
    from files import pictures  # noqa: PLC0415 (only the child process needs the decoders)

    return Media(pictures.for_card(data, keep_clean), "jpg")


def _sound(data: bytes, ending: str, keep_clean: bool) -> Media:
    from files import sounds  # noqa: PLC0415

    if keep_clean and ending == "mp3" and not sounds.has_tags(data):
        return Media(data, ending)
    try:
        return Media(*sounds.for_card(data))
    except FileError:
        if keep_clean and ending in CONTENT_TYPES:
            return Media(data, ending)
        raise


def _sound_ending(data: bytes) -> str:
    return next((ending for ending, sign in _SOUNDS.items() if re.match(sign, data, re.DOTALL)), "")
