"""Text as it was typed, whichever program saved it."""

import re
import unicodedata

from files.errors import FileError

_INVISIBLE = re.compile(r"[\ud800-\udfff\x00-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\ufeff]")
# A sign in the middle of a word is what a letter looks like in the wrong encoding.
_GARBLED = re.compile(r"\ufffd|Ã[¥¦¸…†˜©]|[a-z]Œ|[^\W\d][¿¾¯³¹†›][a-zæøå]")


def decode(data: bytes) -> str:
    import chardet  # noqa: PLC0415 (its models take 30 MB, so only the child process loads them)

    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise FileError("not_a_table")
    return data.decode(encoding, "replace")


def tidy(text: str) -> str:
    """Spell alike what looks alike: composed letters, single spaces, and nothing invisible."""
    visible = _INVISIBLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def is_garbled(text: str) -> bool:
    return bool(_GARBLED.search(text))
