"""Finds the recordings that somebody hears, and lays them over a set."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import get_language

from cards.faces import FaceKind
from cards.models import CardSet, Recording
from cards.pairs import Pair
from cards.teaching import class_of
from players.models import SchoolClass, User
from players.written_once import Columns, written_once

_RECORDING = Columns(Recording)
_NORWEGIAN = ("nb", "nn")


def for_class(school_class: SchoolClass) -> QuerySet[Recording]:
    """Return the recordings of a class and of its school."""
    return _at(school_class.pk, school_class.school_id)


def _at(class_id: int, school_id: int) -> QuerySet[Recording]:
    return Recording.objects.filter(Q(school_class=class_id) | Q(school=school_id))


def within_reach(player: User | None) -> QuerySet[Recording]:
    """Return the recordings of the player's classes and schools, in any language."""
    if school_class := class_of(player):
        return for_class(school_class)
    if player and player.can_teach:
        classes = SchoolClass.objects.visible_to(player)
        return Recording.objects.filter(
            Q(school_class__in=classes) | Q(school__in=player.workplaces.own)
        )
    return Recording.objects.none()


def heard_by(player: User | None) -> QuerySet[Recording]:
    return own_of(player).filter(language__in=_languages(player))


def own_of(player: User | None) -> QuerySet[Recording]:
    recordings = within_reach(player)
    if player and player.can_teach:  # An admin reaches classes that are not their own.
        return recordings.filter(Q(school_class=None) | Q(school_class__teachers=player))
    return recordings


def voiced(card_set: CardSet, player: User | None, is_by_ear: bool = False) -> CardSet:
    """Return a set as the player meets it. It is for dealing and exporting, and is never saved.

    The player's own language goes before the page's, and then the class before the school. For
    one who cannot hear, a card that is only a sound shows its name.
    """
    own = copy(card_set)
    if player and not player.can_hear:
        own.pairs = [pair.with_each_face(lambda face: face.on_paper) for pair in card_set.pairs]
    elif found := _heard_in(card_set, player):
        sounds = _best(found, card_set, _languages(player))
        own.pairs = [pair.with_sounds(sounds) for pair in card_set.pairs]
    if is_by_ear:
        own.pairs = _by_ear([*own.items.values()])
    return own


def _heard_in(card_set: CardSet, player: User | None) -> list[Recording]:
    languages = _with_other_norwegian(_languages(player))
    if not (own := class_of(player)):
        return list(own_of(player).filter(card_set=card_set, language__in=languages))
    return _RECORDING.read_all(_in_class(own.pk, own.school_id, card_set.pk, languages))


def _best(found: Iterable[Recording], card_set: CardSet, languages: list[str]) -> dict[str, str]:
    """Return the sound to play for each word. A letter's sound serves both Bokmål and Nynorsk."""
    order = _with_other_norwegian(languages)
    usable = [each for each in found if each.language in order]
    if any(each.language not in languages for each in usable):
        asked = (face for pair in card_set.pairs for face in pair.all_faces if face.says)
        same = {x.word for x in asked if x.names and x.names.get("nb") == x.names.get("nn")}
        usable = [each for each in usable if each.language in languages or each.word in same]
    usable.sort(key=lambda each: (-order.index(each.language), each.school_id is None))
    return {each.word: each.sound for each in usable}


def _with_other_norwegian(languages: list[str]) -> list[str]:
    is_norwegian = any(code in languages for code in _NORWEGIAN)
    return [*dict.fromkeys([*languages, *_NORWEGIAN])] if is_norwegian else languages


def unrecorded(card_set: CardSet, school_class: SchoolClass) -> set[str]:
    """Return the items that the class is asked by ear with only the device's voice."""
    languages = [code for code in (school_class.heard_in, school_class.language) if code]
    sounds = _best(for_class(school_class).filter(card_set=card_set), card_set, languages)
    return {
        item
        for item, pair in card_set.items_in(school_class.language).items()
        if any(x.says and not (x.sound or x.word in sounds) for x in pair.all_faces)
    }


@written_once
def _in_class(class_id: int, school_id: int, set_id: int, languages: list[str]) -> Any:
    found = _at(class_id, school_id).filter(card_set=set_id, language__in=languages)
    return found.values_list(*_RECORDING.names)


def has_sounds(player: User | None) -> bool:
    """Return whether any of the player's sets can be played by ear."""
    if player and not player.can_hear:
        return False
    offered = CardSet.objects.offered_to(player)
    own = offered.filter(upload_uses__name__regex=r"\.(?!jpg)")
    return own.exists() or heard_by(player).filter(card_set__in=offered).exists()


def _by_ear(pairs: list[Pair]) -> list[Pair]:
    """Return the pairs with one side that is only heard, first, wherever there is a sound.

    It is the side with the most sounds. If the two are even, it is the one with words.
    """
    firsts, seconds = (
        sum(bool(x.sound) * (2 + (x.kind == FaceKind.TEXT)) for x in side)
        for side in ([pair.faces[0] for pair in pairs], [pair.faces[1] for pair in pairs])
    )

    def turned(pair: Pair) -> Pair:
        heard, seen = pair.sides[::-1] if seconds > firsts else pair.sides
        heard = [face.only_heard for face in heard if face.sound] or heard
        return pair.edited(
            first=heard[0], second=seen[0], more_first=tuple(heard[1:]), more_second=tuple(seen[1:])
        )

    return [*map(turned, pairs)] if firsts or seconds else pairs


def _languages(player: User | None) -> list[str]:
    school_class = class_of(player)
    own = player.needs.heard_in if player else ""
    chosen = own or (school_class.heard_in if school_class else "")
    return [code for code in (chosen, get_language() or settings.LANGUAGE_CODE) if code]
