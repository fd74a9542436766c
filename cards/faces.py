"""The front of a card in a set."""

import re
from fractions import Fraction
from functools import lru_cache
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
