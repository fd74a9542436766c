"""Sets whose words are laid a letter at a time, and what such a word is made of."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache

import regex

from cards import languages
from cards.faces import Face, FaceKind
from cards.pairs import Pair

MOST_IN_BOXES = 8
_LETTER = regex.compile(r"\X")
_UNSEEN = regex.compile(r"[\p{Cf}--[\u200c\u200d]]", regex.V1)  # Such as a soft hyphen.


@lru_cache(maxsize=4096)
def letters_of(text: str) -> tuple[str, ...]:
    """Return what a reader sees as one sign each, so that é is one card however it was typed."""
    seen = " ".join(_UNSEEN.sub("", text).split())
    return tuple(_LETTER.findall(unicodedata.normalize("NFC", seen)))


def word_in(pair: Pair) -> Face:
    """Return the face with the word, in a pair of a set that is laid."""
    first, second = pair.faces
    return first if first.is_laid else second


def are_laid(pairs: Collection[Pair]) -> bool:
    """Return whether these pairs are words to lay: a plain list of words, or words marked so.

    A list of single letters, numbers or sums is not one of words.
    """
    words = [word_in(pair) for pair in pairs]
    if not all(word.kind == FaceKind.TEXT and letters_of(word.value) for word in words):
        return False
    if any(word.is_laid for word in words):
        return True
    if any(pair.faces[0].value != pair.faces[1].value for pair in pairs):
        return False
    return 2 * sum(sum(map(str.isalpha, word.value)) > 1 for word in words) > len(words)


def is_plain(text: str) -> bool:
    """Return whether a box for each letter would help a beginner, and give no spelling away."""
    letters = letters_of(text.lower())
    has_double = any(map(str.__eq__, letters, letters[1:]))
    is_short = len(letters) <= MOST_IN_BOXES
    return is_short and text.isalpha() and languages.script(text) == "LATIN" and not has_double
