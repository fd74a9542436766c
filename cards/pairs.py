"""Two faces that belong together, and what is asked of several such pairs."""

import re
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from random import Random
from statistics import mode

from django.utils.translation import gettext
from msgspec import Struct, json
from msgspec.structs import replace

from cards import sums
from cards.faces import Face, FaceKind
from common.names import sort_key_with_numbers

MOST_FACES = 12  # On each side of a pair.
ITEM_ID = "[a-z0-9-]{1,16}"


class Pair(Struct, frozen=True, omit_defaults=True):
    """Holds two sides that belong together. As something for a child to know, it is an *item*."""

    first: Face
    second: Face | None = None  # None when the two cards are the same.
    # Other faces that may stand for each side, as a sun and a sheep both may beside S.
    more_first: tuple[Face, ...] = ()
    more_second: tuple[Face, ...] = ()
    alike: tuple[str, ...] = ()  # The ids of its look-alikes. One of two need list the other.
    fixed_id: str = ""
    apart: tuple[str, ...] = ()  # The ids of those that would be a right answer too, as C is for K.

    def __hash__(self) -> int:
        return hash(self.first.value)  # A face's names are a dict, which has none.

    def __str__(self) -> str:
        # Beside a sum, a dash would be read as a minus.
        is_sum = any(x.kind == FaceKind.TEXT and sums.is_bare(x.value) for x in self.faces)
        return (" = " if is_sum else " – ").join(dict.fromkeys(face.name for face in self.faces))

    @property
    def id(self) -> str:
        """Return what answers know the pair by. It follows the first face until that is edited."""
        return self.fixed_id or sha256(repr(self.first.look[1]).encode()).hexdigest()[:8]

    @property
    def faces(self) -> tuple[Face, Face]:
        return self.first, self.second or self.first

    @property
    def sides(self) -> tuple[list[Face], list[Face]]:
        first, second = self.faces
        return [first, *self.more_first], [second, *self.more_second]

    @property
    def all_faces(self) -> list[Face]:
        return [face for side in self.sides for face in side]

    @property
    def meanings(self) -> list[tuple[str, str]]:
        return [*dict.fromkeys(face.meaning for face in self.all_faces)]

    @property
    def number(self) -> Fraction | None:
        """Return the number that every one of its faces shows or comes to, if there is one."""
        numbers = {face.number for face in self.all_faces}
        return numbers.pop() if len(numbers) == 1 else None

    @property
    def has_wrong_answer(self) -> bool:
        """Return whether one side has a sum, and the other a number that is not its answer."""
        return any(
            question.kind == FaceKind.TEXT
            and answer.number is not None
            and sums.is_wrong(question.value, answer.number)
            for questions, answers in (self.sides, self.sides[::-1])
            for question in questions
            for answer in answers
        )

    @property
    def label(self) -> str:
        """Return the item's shortest name, for a teacher."""
        first, second = self.faces
        if second.is_laid:  # The word is what is learnt, also where its picture is a numeral.
            return second.value
        if first.says and second.kind == FaceKind.TEXT:
            return second.value.upper()
        if first.is_typed and first.value != second.value == first.value.lower():
            return first.value + second.value  # "Bb"
        for face in (second, first) if self.more_first else (first, second):
            if face.kind == FaceKind.TEXT or face.value.startswith("numeral-"):
                return face.value.removeprefix("numeral-")
        return first.name

    @property
    def quantity(self) -> int | None:
        """Return the number that the item is about, if every face shows just that."""
        shown = {face.kind == FaceKind.QUANTITY and face.look[1] for face in self.all_faces}
        return int(number) if len(shown) == 1 and (number := shown.pop()) else None

    @property
    def is_well_formed(self) -> bool:
        ids = [*self.alike, *self.apart, self.fixed_id or "0"]
        return (
            all(face.is_well_formed for face in self.all_faces)
            and all(len(side) <= MOST_FACES for side in self.sides)
            and all(re.fullmatch(ITEM_ID, each) for each in ids)
        )

    def edited(self, **changes: object) -> "Pair":
        """Return the pair with these changes, and the same id."""
        return replace(self, **changes).with_id(self.id)

    def with_id(self, item: str) -> "Pair":
        if self.id == item:
            return self
        plain = replace(self, fixed_id="")
        return plain if plain.id == item else replace(self, fixed_id=item)

    def with_each_face(self, change: Callable[[Face], Face]) -> "Pair":
        return self.edited(
            first=change(self.first),
            second=self.second and change(self.second),
            more_first=tuple(map(change, self.more_first)),
            more_second=tuple(map(change, self.more_second)),
        )

    def with_languages(self, first: str | None, second: str | None) -> "Pair":
        """Return the pair with a language on each side, where one is given.

        It goes for words, and for the name of a face that is only a sound.
        """

        def spoken(face: Face, code: str | None) -> Face:
            has_words = face.kind in (FaceKind.TEXT, FaceKind.SOUND)
            return replace(face, language=code) if has_words and code is not None else face

        return self.edited(
            first=spoken(self.first, first),
            second=self.second and spoken(self.second, second),
            more_first=tuple(spoken(face, first) for face in self.more_first),
            more_second=tuple(spoken(face, second) for face in self.more_second),
        )

    def with_sounds(self, sounds: Mapping[str, str]) -> "Pair":
        """Return the pair with these sounds, which are given by the faces' words."""
        return self.with_each_face(lambda x: replace(x, sound=sounds.get(x.word, x.sound)))

    def in_language(self, code: str) -> "Pair | None":
        """Return the pair with only the faces that are right in a language, if both sides have."""
        if not any(face.only_in for face in self.all_faces):
            return self
        firsts, seconds = (
            [x for x in side if code in (x.only_in or [code])] for side in self.sides
        )
        return self._with_sides(firsts, seconds) if firsts and seconds else None

    def drawn(self, random: Random) -> "Pair":
        """Return the pair with one face on each side, chosen by lot."""
        if not (self.more_first or self.more_second):
            return self
        return self._with_sides(*([random.choice(side)] for side in self.sides))

    def _with_sides(self, firsts: Sequence[Face], seconds: Sequence[Face]) -> "Pair":
        return self.edited(
            first=firsts[0],
            second=None if seconds[0] == firsts[0] else seconds[0],
            more_first=tuple(firsts[1:]),
            more_second=tuple(seconds[1:]),
        )


def new_item_id() -> str:
    return uuid.uuid4().hex[:8]


def in_teachers_order(items: Mapping[str, Pair]) -> dict[str, Pair]:
    """Sort items as the alphabet and the numbers go, and not as they are taught."""
    ordered = sorted(items, key=lambda item: sort_key_with_numbers(items[item].label))
    return {item: items[item] for item in ordered}


def both_ways(listed: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Return the items that each is linked with, whichever of the two has listed the other."""
    found: dict[str, list[str]] = {item: [] for item in listed}
    for item, others in listed.items():
        for other in others:
            if other in found and other != item and other not in found[item]:
                found[item].append(other)
                found[other].append(item)
    return found


def uploads_of(pairs: Iterable[Pair]) -> list[str]:
    return sorted({name for pair in pairs for face in pair.all_faces for name in face.uploads})


def languages_of(pairs: Sequence[Pair]) -> tuple[str, str]:
    """Return the language that is most used on each side, if any word has one."""
    sides = [pair.first for pair in pairs], [pair.second for pair in pairs if pair.second]
    first, second = (
        mode([face.language for face in side if face.language] or [""]) for side in sides
    )
    return first, second


class Repeats:
    """Keeps a set from having the same pair twice. Two pairs may well share one card."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        self._pairs = {self._cards(pair): pair for pair in pairs}

    def claim(self, pair: Pair) -> str:
        """Let the pair join the others, or return the reason why it cannot."""
        if other := self._pairs.get(self._cards(pair)):
            return gettext("The set already has the pair “%(pair)s”.") % {"pair": other}
        self._pairs[self._cards(pair)] = pair
        return ""

    @staticmethod
    def _cards(pair: Pair) -> frozenset[tuple[str, str]]:
        """Return the two cards in any order. Four on a die is another card than four fingers."""
        return frozenset(
            (face.kind, face.value)
            if face.kind == FaceKind.QUANTITY and not face.value.startswith("numeral-")
            else face.look
            for face in pair.faces
        )


def shared_pairs(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    """Return the pairs as the very objects that other games with the same cards have."""
    return tuple([_shared_pair(json.encode(pair)) for pair in pairs])


@lru_cache(maxsize=4096)
def _shared_pair(stored: bytes) -> Pair:
    return json.decode(stored, type=Pair)
