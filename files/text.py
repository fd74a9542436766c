"""Text as it was typed, whichever program saved it."""

import codecs
import re
import unicodedata
from contextlib import suppress

from files.errors import FileError

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel calls CSV for Windows, for Macintosh and for MS-DOS.
OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile(r"[\ud800-\udfff\x00-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\ufeff]")
_UTF8_READ_AS_WINDOWS = re.compile("[ÃÂÄÅ][^\x00-\x7fÀ-ÿ]")


def decode(data: bytes) -> str:
    text = _decode(data)
    if len(_BINARY.findall(text[:2000])) > 2:
        raise FileError("not_a_table")
    if _UTF8_READ_AS_WINDOWS.search(text):
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    return text.lstrip("\ufeff")


def tidy(text: str) -> str:
    """Spell alike what looks alike: composed letters, single spaces, and nothing invisible."""
    visible = _INVISIBLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def _decode(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    for half, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if half.count(0) > len(half) / 2:
            return data.decode(encoding, "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    # Line by line, since lists get pasted together from several sources.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    old = b"".join(line for line in lines if not _is_utf8(line))
    encoding = max(OLD_ENCODINGS, key=lambda each: _plausibility(old.decode(each, "replace")))
    return "".join(
        line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines
    )


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="replace").encode() == line


def _plausibility(text: str) -> int:
    """Score a text by how likely it is to be rightly decoded.

    Norwegian letters speak for an encoding, and a capital in the middle of a word against it.
    """
    fitting = re.findall(r"[æøåéäöüá]|(?<![a-z])[ÆØÅ]|(?<=[a-z])’", text)
    return len(fitting) - len(re.findall(r"[a-z][À-ÞŒ]", text))
