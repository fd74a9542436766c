"""The items of a set that a teacher means by "s i l o", "1-5" or "3-gangen"."""

import re
from collections.abc import Iterator, Mapping

from cards import sums
from cards.faces import FaceKind
from cards.pairs import Pair
from files.text import tidy

ALPHABET = "abcdefghijklmnopqrstuvwxyzæøå"
_RANGE = re.compile(r"(\d{1,3}|[a-zæøå]) ?(?:[-–—]|\btil\b|\bto\b) ?(\d{1,3}|[a-zæøå])\b")
_AND = ("og", "and", "&")
_TABLE = re.compile(r"-? ?(?:g[ao]ngen|g[ao]ngetabell(?:en)?|times? ?tables?)\b|\bthe\b")
_NUMBER_WORDS = {
    word: number
    for number, words in enumerate(
        ["en ein", "to", "tre", "fire", "fem", "seks", "sju syv", "åtte", "ni", "ti"], 1
    )
    for word in words.split()
}
_SPELT_TABLE = re.compile(rf"\b({'|'.join(_NUMBER_WORDS)})(?=-? ?g[ao]ngen)")


def find(text: str, items: Mapping[str, Pair]) -> tuple[list[str], list[str]]:
    """Return the ids of the items that the text names, and the words that name none."""
    known = _by_name(items)
    found: dict[str, None] = {}
    unknown = []
    text = tidy(text).casefold()
    if tables := _tables(items):
        text = _SPELT_TABLE.sub(lambda word: str(_NUMBER_WORDS[word[0]]), text)
        text, known = re.sub(r"(?<=\d)-(?=[ ,])", " ", _TABLE.sub(" ", text)), known | tables
    for part in re.split(r"[,;]", sums.plainly(text)):
        whole = part.strip(" .")
        for word in [whole] if whole in known else _words(whole):
            # Letters may be run together, as in "silo".
            names = [word] if word in known or not word.isalpha() else [*word]
            if all(name in known for name in names) and (word in known or word not in _AND):
                found |= dict.fromkeys(item for name in names for item in known[name])
            elif word not in _AND:
                unknown.append(word)
    return [*found], unknown


def _words(text: str) -> list[str]:
    spelt_out = re.sub(
        rf"\b{_RANGE.pattern}", lambda found: " ".join(_between(*found.groups())), text
    )
    return spelt_out.split()


def _between(first: str, last: str) -> Iterator[str]:
    if first.isdigit() and last.isdigit():
        low, high = sorted((int(first), int(last)))
        yield from map(str, range(low, high + 1))
    elif first in ALPHABET and last in ALPHABET:
        low, high = sorted((ALPHABET.index(first), ALPHABET.index(last)))
        yield from ALPHABET[low : high + 1]
    else:
        yield f"{first}-{last}"


def _by_name(items: Mapping[str, Pair]) -> dict[str, list[str]]:
    """Return the items that each name stands for. An item's label wins over another's card."""
    by_card: dict[str, list[str]] = {}
    by_label: dict[str, list[str]] = {}
    for item, pair in items.items():
        by_label.setdefault(sums.plainly(pair.label.casefold()), []).append(item)
        for face in pair.all_faces:
            for name in (face.name, face.value) if face.kind == FaceKind.TEXT else (face.name,):
                by_card.setdefault(sums.plainly(name.casefold()), []).append(item)
    return by_card | by_label


def _tables(items: Mapping[str, Pair]) -> dict[str, list[str]]:
    """Return the items of each times table, if the set holds nothing else."""
    tables: dict[str, list[str]] = {}
    for item, pair in items.items():
        table = sums.table_of(pair.label)
        if table is None:
            return {}
        tables.setdefault(str(table), []).append(item)
    return tables
