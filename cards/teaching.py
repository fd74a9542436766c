"""What a class has been taught so far, which is all that its children are asked."""

from collections.abc import Sequence
from datetime import date
from operator import itemgetter

from django.utils import timezone

from cards import rivals
from cards.faces import FaceKind
from cards.letter_order import USUAL_ORDER
from cards.models import CardSet, Path
from cards.pairs import Pair
from cards.words import word_in
from players.models import SchoolClass, User

MOST_NEW_LETTERS = 4  # A class that begins in mid-year has not met all its letters this week.


def class_of(player: User | None) -> SchoolClass | None:
    """Return a pupil's own class, or the one that a substitute or a big screen is for."""
    if player and player.has_pass:
        return player.class_pass.school_class
    return player.school_class if player else None


def taught_letters(school_class: SchoolClass | None, day: date | None = None) -> list[str] | None:
    """Return the small letters up to the class's mark, or None if it has set no mark.

    A group has the letters that any of its members has been taught.
    """
    if school_class is None:
        return None
    if not school_class.is_group:
        order, marks = school_class.letters_on(day or timezone.localdate())
        return [*order[: marks[-1]]] if marks else None
    classes = SchoolClass.objects.filter(pupils__in=school_class.enrolled()).distinct()
    taught = [taught_letters(each, day) for each in classes.order_by("pk")]
    if not taught or None in taught:
        return None
    return [*dict.fromkeys(letter for each in taught for letter in each or ())]


def newest_letters(school_class: SchoolClass | None, day: date | None = None) -> str:
    """Return the letters that the mark had last moved past, on a day or today."""
    if school_class is None:
        return ""
    order, marks = school_class.letters_on(day or timezone.localdate())
    if not marks:
        return ""
    before = next((mark for mark in reversed(marks) if mark < marks[-1]), 0)
    return order[before : marks[-1]][-MOST_NEW_LETTERS:]


def newest_items(card_set: CardSet, school_class: SchoolClass | None) -> list[str]:
    letters = newest_letters(school_class)
    by_letter = items_by_letter(card_set) if letters else {}
    return [by_letter[letter] for letter in letters if letter in by_letter]


def in_reach(
    card_set: CardSet, school_class: SchoolClass | None, day: date | None = None, language: str = ""
) -> dict[str, Pair]:
    """Return the set's items that the class has been taught, in the order that it met them.

    A teacher's page names the children's language, since "melk" and "mjølk" need other letters.
    """
    items = card_set.items_in(language) if language else card_set.items
    if card_set.path != Path.LETTERS or (taught := taught_letters(school_class, day)) is None:
        return items
    return _made_of(taught, items)


def has_begun(card_set: CardSet, player: User | None) -> bool:
    """Return whether the player's class has been taught any of the set."""
    return card_set.path != Path.LETTERS or bool(in_reach(card_set, class_of(player)))


def to_deal(card_set: CardSet, people: Sequence[User], fewest: int) -> list[str]:
    """Return the items that a game for these people may take by lot: those that all were taught.

    If under `fewest` of those can lie together, the next to be taught are added. A set that is
    opened before any of it has been taught is dealt whole.
    """
    items = card_set.items
    classes = [*dict.fromkeys(map(class_of, people))] if card_set.path == Path.LETTERS else []
    reaches = [in_reach(card_set, each) for each in classes]
    taught = [item for item in items if all(item in reach for reach in reaches)]
    if len(taught) in (0, len(items)):
        return [*items]
    _size, slowest = min(zip(map(len, reaches), classes, strict=True), key=itemgetter(0))
    order = (slowest and slowest.letter_order) or USUAL_ORDER
    for item in (*_made_of([*order], items), *items):
        if rivals.most_together({each: items[each] for each in taught}) >= fewest:
            break
        taught = [*dict.fromkeys([*taught, item])]
    return taught


def _made_of(taught: list[str], items: dict[str, Pair]) -> dict[str, Pair]:
    """Return these letters, or the words that have no others, in the order that they are met."""
    if by_letter := _by_letter(items):
        return {by_letter[x]: items[by_letter[x]] for x in taught if x in by_letter}
    words = {item: word_in(pair).value.lower() for item, pair in items.items()}
    possible = [item for item, word in words.items() if {*word} <= {*taught}]
    possible.sort(key=lambda item: max(map(taught.index, words[item]), default=0))
    return {item: items[item] for item in possible}


def untaught(card_set: CardSet, pupil: User, day: date | None = None) -> set[str]:
    taught = in_reach(card_set, pupil.school_class, day, pupil.language)
    return card_set.items_in(pupil.language).keys() - taught.keys()


def items_by_letter(card_set: CardSet) -> dict[str, str]:
    """Return the id of each letter's item, or nothing for a set that is not about letters."""
    return _by_letter(card_set.items) if card_set.path == Path.LETTERS else {}


def _by_letter(items: dict[str, Pair]) -> dict[str, str]:
    letters = {item: _letter_of(pair) for item, pair in items.items()}
    return {letter: item for item, letter in letters.items()} if all(letters.values()) else {}


def _letter_of(pair: Pair) -> str:
    answer = pair.faces[1]
    return answer.value.lower() if answer.kind == FaceKind.TEXT and len(answer.value) == 1 else ""
