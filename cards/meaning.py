"""Whether a changed pair still asks the same of a child."""

import re
from difflib import SequenceMatcher
from enum import IntEnum, StrEnum

from cards.faces import Face, FaceKind
from cards.pairs import Pair

# How alike two texts must be, from 0 to 1, for one to be a slip for the other, or to resemble it.
MISSPELT_FROM, SIMILAR_FROM = 0.75, 0.5
_SUM = re.compile(r"[\d+×÷·*/<>=−]")


class Meaning(StrEnum):
    SAME = "same"
    NEW = "new"


class Likeness(IntEnum):
    UNLIKE = 0
    SIMILAR = 1
    MISSPELT = 2
    EQUAL = 3


def of_change(before: Pair, after: Pair) -> Meaning | None:
    """Return what a change does to a pair, or None if only the teacher can tell."""
    if (before.second is None) != (after.second is None):
        # Finding a card's twin shows nothing about its word. A lone sound is asked by its name.
        is_heard = FaceKind.SOUND in (before.first.kind, after.first.kind)
        return None if is_heard else Meaning.NEW
    worst, best = sorted(likeness(*faces) for faces in side_by_side(before, after))
    # One letter can make another word, so it takes an untouched card to vouch for a correction.
    if best == Likeness.EQUAL and worst >= Likeness.MISSPELT:
        return Meaning.SAME
    return Meaning.NEW if best == Likeness.UNLIKE else None


def cards_of(pair: Pair) -> tuple[tuple[str, str], ...]:
    """Return a value that is the same for two pairs that show the same cards."""
    return tuple(sorted(face.look for face in (pair.first, pair.second) if face))


def side_by_side(before: Pair, after: Pair) -> list[tuple[Face, Face]]:
    """Return each of the two cards with what it became, even if they have changed sides."""
    ways = ([*zip(before.faces, faces, strict=True)] for faces in (after.faces, after.faces[::-1]))
    return max(ways, key=lambda way: sum(likeness(*faces) == Likeness.EQUAL for faces in way))


def likeness(before: Face, after: Face) -> Likeness:
    if before.look == after.look:
        return Likeness.EQUAL
    if not before.kind == after.kind == FaceKind.TEXT:
        return Likeness.SIMILAR if before.word == after.word else Likeness.UNLIKE
    old, new = before.look[1], after.look[1]
    share = SequenceMatcher(None, old, new).ratio()
    if share >= MISSPELT_FROM and old[:1] == new[:1] and _SUM.findall(old) == _SUM.findall(new):
        return Likeness.MISSPELT
    return Likeness.SIMILAR if share >= SIMILAR_FROM else Likeness.UNLIKE


def former_words(before: list[Pair], after: list[Pair], removed: list[Pair]) -> dict[str, str]:
    """Return the old word for each new one, in the items that are still the same."""
    earlier, renamed = {pair.id: pair for pair in [*removed, *before]}, {}
    # A word that has only moved from another pair is not a new wording.
    in_set = {face.word for pair in before for face in pair.all_faces}
    for pair in after:
        if (old := earlier.get(pair.id, pair)) == pair:
            continue
        further = [
            *zip(old.more_first, pair.more_first, strict=False),
            *zip(old.more_second, pair.more_second, strict=False),
        ]
        # A further card that is replaced is another example, and not the same one reworded.
        corrected = [faces for faces in further if likeness(*faces) >= Likeness.MISSPELT]
        had = {face.word for face in old.all_faces}
        for was, face in [*side_by_side(old, pair), *corrected]:
            if face.word not in had and face.word not in in_set:
                renamed[face.word] = was.word
    return renamed
