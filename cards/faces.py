"""The front of a card in a set, and a pair of them."""

import re
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from random import Random
from statistics import mode
from typing import NamedTuple, Self

import regex
from django.conf import settings
from django.db import models
from django.utils.translation import get_language, gettext, override
from django.utils.translation import gettext_lazy as _
from msgspec import Struct, json
from msgspec.structs import replace

from cards import drawing, languages, quantities, signs, sums
from cards.names import in_default_language, language_shown, translated
from cards.shapes import ALL_SHAPES, DRAWINGS
from common.names import sort_key_with_numbers
from files import media

LONGEST_TEXT = 60
LONGEST_NAME = 200
LONGEST_CREDIT = 600
_ONE_EMOJI = regex.compile(r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}]|.\uFE0F)\X")


class FaceKind(models.TextChoices):
    TEXT = "text", _("Word or emoji")
    EMOJI = "emoji", _("Emoji")
    PICTURE = "picture", _("Picture")
    SOUND = "sound", _("Sound")
    SHAPE = "shape", _("Shape")
    QUANTITY = "quantity", _("Quantity")
    CLOCK = "clock", _("Clock face")


MOST_FACES = 12  # On each side of a pair.
ITEM_ID = "[a-z0-9-]{1,16}"
QUANTITIES = [f"{form}-{n}" for form in quantities.FORMS for n in range(quantities.most(form) + 1)]
_VALUES: dict[str, str] = {
    FaceKind.TEXT: rf".{{1,{LONGEST_TEXT}}}",
    FaceKind.EMOJI: r".{1,20}",
    FaceKind.PICTURE: r"[0-9a-f]{32}\.jpg",
    FaceKind.SOUND: "",
    FaceKind.SHAPE: "|".join(ALL_SHAPES),
    FaceKind.QUANTITY: "|".join(QUANTITIES),
    FaceKind.CLOCK: r"([1-9]|1[0-2]):[0-5][0-9]",
}


class Face(Struct, frozen=True, omit_defaults=True):
    """Describes the front of one card.

    A game keeps its own copies, so that editing a set changes no game.
    """

    kind: str
    value: str = ""
    names: dict[str, str] = {}
    sound: str = ""  # Played when the card is turned.
    credit: str = ""
    # The languages in which it belongs to its pair, if not all: an ear goes with Ø only in some.
    only_in: tuple[str, ...] = ()
    language: str = ""  # Of its text or its name. Without one, it is in the reader's.
    # The word that a device's voice says for it, by language. Such a face is asked by ear, and its
    # drawing is shown only when it cannot be heard.
    says: dict[str, str] = {}
    is_laid: bool = False  # Its word is laid a letter at a time, and not chosen among others.

    @classmethod
    def typed(cls, text: str, language: str = "") -> Self:
        if _ONE_EMOJI.fullmatch(text):
            return cls("emoji", text)
        return cls("text", text, language=language)

    @property
    def is_typed(self) -> bool:
        return self.kind in (FaceKind.TEXT, FaceKind.EMOJI)

    @property
    def is_by_ear(self) -> bool:
        return bool(self.says) or self.kind == FaceKind.SOUND

    @property
    def says_itself(self) -> bool:
        """Return whether a question is read aloud. A letter, word or number would answer itself."""
        is_foreign = self.language not in ("", "nb", "nn")
        is_drawing = self.kind == FaceKind.SHAPE and self.value in DRAWINGS
        is_picture = is_drawing or self.kind in (FaceKind.PICTURE, FaceKind.EMOJI)
        return self.is_by_ear or is_foreign or is_picture

    @property
    def has_picture(self) -> bool:
        """Return whether a face that is asked by ear can ask fairly without being heard."""
        return self.kind not in (FaceKind.SOUND, FaceKind.TEXT)

    @property
    def name(self) -> str:
        return (self.names and translated(self.names)) or self.own_name

    @property
    def language_of_name(self) -> str:
        """Return the language in which the face's name is to be said, if not the reader's."""
        if self.names and (len(self.names) > 1 or not self.language):
            shown = language_shown(self.names)
            return languages.by_script(self.name) or ("" if shown == get_language() else shown)
        return self.language or languages.by_script(self.value)

    @property
    def own_name(self) -> str:
        """Return what the face is called when it has been given no name."""
        match self.kind:
            case FaceKind.SHAPE:
                return str(ALL_SHAPES[self.value].name)
            case FaceKind.QUANTITY:
                form, number = self.value.split("-")
                return quantities.name(form, int(number))
            case FaceKind.CLOCK:
                return gettext("clock showing %(time)s") % {"time": self.value}
            case signs.KIND:
                return gettext("unknown sign")
        return self.value if self.is_typed else ""

    @property
    def svg(self) -> str:
        return self.shown.svg

    @property
    def shown(self) -> "Shown":
        return _shown(json.encode(self), get_language())

    @property
    def uploads(self) -> list[str]:
        return [name for name in (self.kind == FaceKind.PICTURE and self.value, self.sound) if name]

    @property
    def look(self) -> tuple[str, str]:
        """Return a value that is the same for two faces that a child would take for a pair."""
        if self.kind == FaceKind.QUANTITY:
            return "typed", self.value.partition("-")[2]
        if self.is_typed:
            return "typed", self.value.casefold().replace(" ", "").replace("\ufe0f", "")
        return self.kind, self.value or self.sound

    @property
    def number(self) -> Fraction | None:
        """Return the number that the face shows, or that its sum comes to."""
        if self.kind == FaceKind.QUANTITY:
            return Fraction(self.look[1])
        return sums.value_of(self.value) if self.kind == FaceKind.TEXT else None

    @property
    def meaning(self) -> tuple[str, str]:
        """Return the face's look, but with equal sums made one."""
        return self.look if (number := self.number) is None else ("typed", str(number))

    @property
    def word(self) -> str:
        """Return what a recording is filed under: the same for S and s, and for ☀️ and "sol"."""
        if self.kind == FaceKind.QUANTITY:
            return self.look[1]
        is_written = self.kind == FaceKind.TEXT and not self.says
        with override(settings.LANGUAGE_CODE):
            word = self.value if is_written else self.name
        return word.casefold()[:LONGEST_NAME]

    @property
    def only_heard(self) -> "Face":
        """Return a face that has nothing but this one's sound."""
        if self.is_by_ear:
            return self
        names = self.names or in_default_language(self.name)
        return Face(FaceKind.SOUND.value, "", names, self.sound, self.credit, (), self.language)

    @property
    def on_paper(self) -> "Face":
        """Return the face without its sound. One that is only a sound shows its name."""
        if self.kind == FaceKind.SOUND:
            return Face.typed(self.name[:LONGEST_TEXT], self.language_of_name)
        return replace(self, sound="", says={})

    @property
    def is_well_formed(self) -> bool:
        """Return whether a face that comes from outside has only values that we could have made."""
        has_sound = media.NAME.fullmatch(self.sound) and not self.sound.endswith(".jpg")
        words = [*self.names.values(), *self.says.values()]
        texts = [self.value, self.credit, *words, *self.names, *self.says, *self.only_in]
        return bool(
            re.fullmatch(_VALUES.get(self.kind, "(?!)"), self.value)
            and (has_sound or not (self.sound or self.kind == FaceKind.SOUND))
            and len(self.credit) <= LONGEST_CREDIT
            and all(len(word) <= LONGEST_NAME for word in words)
            and bool(self.name.strip())
            and languages.is_code(self.language)
            and "\0" not in "".join(texts)
        )


class Shown(NamedTuple):
    """Holds a face's name and its drawing, in the reader's language."""

    name: str
    svg: str
    language: str = ""  # Of the name, if it is another than the reader's.


@lru_cache(maxsize=1024)
def _shown(stored: bytes, reader: str | None) -> Shown:
    """Draw a face for a reader's language. It comes as JSON, since its names cannot be hashed."""
    face = json.decode(stored, type=Face)
    says = translated(face.says) if face.says else ""
    svg = drawing.face(face.kind, face.value, face.sound, face.name, face.language_of_name, says)
    return Shown(face.name, svg, "" if face.language_of_name == reader else face.language_of_name)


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


def shared_pairs(pairs: Iterable[object]) -> tuple[Pair, ...]:
    """Return pairs, or their stored forms, as the objects that others with the same cards have."""
    return tuple([_shared_pair(json.encode(pair)) for pair in pairs])


@lru_cache(maxsize=4096)
def _shared_pair(stored: bytes) -> Pair:
    return json.decode(stored, type=Pair)
