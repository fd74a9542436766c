"""Which letter, number, word or sum an item is about, so that each is counted only once."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from cards.faces import Face, FaceKind
from cards.models import CardSet
from cards.pairs import Pair
from cards.words import word_in
from records.learning.answers import Way
from records.learning.ways import LAYING


class Subject(models.TextChoices):
    LETTERS = "letters", _("Letters")
    NUMBERS = "numbers", _("Numbers")
    WORDS = "words", _("Words")
    SUMS = "sums", _("Arithmetic facts")


class Skill(NamedTuple):
    subject: Subject
    name: str


def skills_in(card_set: CardSet, way: Way, language: str) -> dict[str, Skill]:
    """Return the skill of each item that has one. What has left the set has still been learnt."""
    pairs = {pair.id: pair for pair in card_set.removed_pairs} | card_set.items_in(language)
    return {item: skill for item, pair in pairs.items() if (skill := skill_of(pair, way))}


def skill_of(pair: Pair, way: Way) -> Skill | None:
    first, second = pair.faces
    if way in LAYING:
        return Skill(Subject.WORDS, word_in(pair).value)
    if first == second and way != Way.HEARD:  # Finding the same card again shows nothing.
        return None
    texts = [face for face in (second, first) if face.kind == FaceKind.TEXT]
    if sums := [face for face in pair.faces if _is_sum(face)]:
        return Skill(Subject.SUMS, " ".join(sums[0].value.split()))
    if numbers := [face.number for face in pair.faces if face.number is not None]:
        return Skill(Subject.NUMBERS, str(numbers[0]))
    if letters := [face for face in texts if len(face.value) == 1 and face.value.isalpha()]:
        return Skill(Subject.LETTERS, letters[0].value.upper())
    if FaceKind.CLOCK in (first.kind, second.kind):
        return None
    words = [face.value for face in texts if any(map(str.isalpha, face.value))]
    return Skill(Subject.WORDS, words[0]) if words else None


def _is_sum(face: Face) -> bool:
    """Return whether a face has something to work out, as "3 · 4" and "2 + ? = 10" have."""
    if face.kind != FaceKind.TEXT or face.value.isdecimal():
        return False
    return face.number is not None or ("=" in face.value and any(map(str.isdecimal, face.value)))
