"""Sets a word or a short text as large as it will go in a box of 100 × 100."""

import re
import textwrap
from functools import lru_cache

import pyphen

ROOM = 94
LARGEST = 68
LEADING = 1.15
# A word is divided only if it would otherwise be set smaller than this.
SMALLEST_WHOLE = 14
# At this size, fewer lines count for more than larger letters: "2 + 1" stays on one.
LARGE_ENOUGH = 26

# Upper bounds on the width of the typeface's characters, in ems. Others fall back to another font.
_WIDTHS = [
    (re.compile(r"[ijIl.,:;!'’| ]"), 0.33),
    (re.compile(r"[frt1()\-]"), 0.48),
    (re.compile(r"[mwæMWÆŒœ@%]"), 1.02),
    (re.compile(r"[a-zåøäöé0-9]"), 0.61),
    (re.compile(r"[\x00-\u024f−–]"), 0.8),
]


@lru_cache(maxsize=4096)
def lines(text: str) -> list[tuple[str, str, str]]:
    """Break a text to fit a card, and return each line's baseline, size and text."""
    pieces = " ".join(piece for word in text.split() for piece in _divide(word))
    wrappings = (
        textwrap.wrap(pieces, width, break_long_words=False, break_on_hyphens=False)
        for width in range(len(pieces), 0, -1)
    )
    unbroken = (each for each in wrappings if not any(re.search(r"\S- ", line) for line in each))
    best = max(unbroken, key=lambda each: min(_size(each), LARGE_ENOUGH), default=[text])
    size = _size(best)
    top = 50 + size * (0.35 - LEADING * (len(best) - 1) / 2)
    return [(f"{top + n * LEADING * size:.1f}", f"{size:.1f}", line) for n, line in enumerate(best)]


def _size(wrapped: list[str]) -> float:
    return min(LARGEST, ROOM / max(map(_width, wrapped)), ROOM / (LEADING * len(wrapped)))


def _width(text: str) -> float:
    return sum(next((em for of, em in _WIDTHS if of.match(each)), 1.3) for each in text) or 1


def _divide(word: str) -> list[str]:
    if _width(word) * SMALLEST_WHOLE <= ROOM:
        return [word]
    middle = len(word) // 2
    hyphens = [found.end() for found in re.finditer("-", word[:-1])]
    places = hyphens or [*map(int, pyphen.Pyphen(lang="nb_NO").positions(word))] or [middle]
    at = min(places, key=lambda place: abs(place - middle))
    *before, last = _divide(word[:at].removesuffix("-") or word[:1])
    return [*before, f"{last}-", *_divide(word[at:])]
