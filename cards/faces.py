"""The front of a card in a set, and a pair of them."""

import re
from collections.abc import Iterable
from typing import Self

import regex
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from cards import drawing, quantities
from cards.names import translated
from cards.shapes import SHAPES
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


QUANTITIES = [f"{form}-{number}" for form in quantities.FORMS for number in range(11)]
_VALUES: dict[str, str] = {
    FaceKind.TEXT: rf".{{1,{LONGEST_TEXT}}}",
    FaceKind.EMOJI: r".{1,20}",
    FaceKind.PICTURE: r"[0-9a-f]{32}\.jpg",
    FaceKind.SOUND: "",
    FaceKind.SHAPE: "|".join(SHAPES),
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

    @classmethod
    def typed(cls, text: str) -> Self:
        return cls("emoji" if _ONE_EMOJI.fullmatch(text) else "text", text)

    @property
    def is_typed(self) -> bool:
        return self.kind in (FaceKind.TEXT, FaceKind.EMOJI)

    @property
    def name(self) -> str:
        return translated(self.names) or self.own_name

    @property
    def own_name(self) -> str:
        """Return what the face is called when it has been given no name."""
        match self.kind:
            case FaceKind.SHAPE:
                return str(SHAPES[self.value].name)
            case FaceKind.QUANTITY:
                form, number = self.value.split("-")
                return quantities.name(form, int(number))
            case FaceKind.CLOCK:
                return gettext("clock showing %(time)s") % {"time": self.value}
        return self.value if self.is_typed else ""

    @property
    def svg(self) -> str:
        return drawing.face(self.kind, self.value, self.sound)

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
    def is_well_formed(self) -> bool:
        """Return whether a face that comes from outside has only values that we could have made."""
        has_sound = media.NAME.fullmatch(self.sound) and not self.sound.endswith(".jpg")
        texts = [self.value, self.credit, *self.names.values()]
        return bool(
            re.fullmatch(_VALUES.get(self.kind, "(?!)"), self.value)
            and (has_sound or not (self.sound or self.kind == FaceKind.SOUND))
            and len(self.credit) <= LONGEST_CREDIT
            and all(len(name) <= LONGEST_NAME for name in self.names.values())
            and bool(self.name.strip())
            and "\0" not in "".join([*texts, *self.names])
        )


class Pair(Struct, frozen=True, omit_defaults=True):
    first: Face
    second: Face | None = None  # None when the two cards are the same.

    def __str__(self) -> str:
        return " – ".join(dict.fromkeys(face.name for face in self.faces))

    @property
    def faces(self) -> tuple[Face, Face]:
        return self.first, self.second or self.first


def uploads_of(pairs: Iterable[Pair]) -> list[str]:
    return sorted({name for pair in pairs for face in pair.faces for name in face.uploads})


class Looks:
    """Keeps two pairs of a set from having cards that look as if they match."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        self._owners = {face.look: pair for pair in pairs for face in pair.faces}

    def claim(self, pair: Pair) -> str:
        """Let the pair join the others, or return the reason why it cannot."""
        for face in pair.faces:
            if other := self._owners.get(face.look):
                reason = gettext("“%(card)s” would also match a card in the pair “%(pair)s”.")
                return reason % {"card": face.name, "pair": other}
        self._owners |= {face.look: pair for face in pair.faces}
        return ""
