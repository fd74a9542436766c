"""What was heard and what was seen are separate knowledge."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from cards.models import CardSet
from cards.pairs import Pair
from records.learning.answers import Answer, Way
from records.learning.knowledge import Knowledge, Mark
from records.learning.months import Months, note
from records.learning.weighing import Round

LAYING = (Way.LAID, Way.COPIED)


class Learning(Struct):
    """All that a player's answers add up to in one set."""

    ways: dict[Way, Knowledge] = {}
    last_way: Way = Way.OWN
    awaits_check_up: bool = False  # A teacher has ordered one, and it has not begun.
    months: Months = {}

    def knowledge(self, way: Way = Way.OWN) -> Knowledge:
        return self.ways.get(way) or Knowledge()

    def take_in(self, answers: Sequence[Answer], day: int) -> None:
        """Weigh one round. Its twins tell the mood for every way that it was asked in."""
        ways = [answer.way for answer in answers if answer.needs_knowledge]
        for way in dict.fromkeys(ways):
            own = [each for each in answers if each.way == way or not each.needs_knowledge]
            self.ways[way] = Round(self.knowledge(way), own, day).after
            note(self.months, way, self.ways[way], day)
        if ways:
            self.last_way = ways[-1]
        # Words are laid the same way whether or not a check-up has been ordered.
        if any(answer.in_check_up or answer.way in LAYING for answer in answers):
            self.awaits_check_up = False
        elif self.awaits_check_up:  # A round that was under way is no part of the check-up.
            self.order_check_up()

    def take_mark(self, way: Way, item: str, mark: Mark) -> None:
        self.ways.setdefault(way, Knowledge()).take_mark(item, mark)
        note(self.months, way, self.ways[way], mark.day)

    def order_check_up(self) -> None:
        self.awaits_check_up = True
        for knowledge in self.ways.values():
            knowledge.order_check_up()

    def next_way(self, card_set: CardSet, can_hear: bool) -> Way:
        """Return how the set will be asked. A device that had no voice will still have none."""
        if card_set.is_laid:
            is_unheard = not can_hear or self.last_way == Way.COPIED
            has_pictures = all(any(x.has_picture for x in pair.faces) for pair in card_set.pairs)
            return Way.COPIED if is_unheard and not has_pictures else Way.LAID
        if card_set.is_by_ear and (not can_hear or self.last_way == Way.SEEN):
            return Way.SEEN
        return Way.OWN


def usual_way(card_set: CardSet) -> Way:
    """Return how a set is asked of a child who can hear it."""
    return Way.LAID if card_set.is_laid else Way.OWN


def asked_in(way: Way, items: Mapping[str, Pair]) -> dict[str, Pair]:
    """Return the items that can be asked in this way.

    A set of nothing but sounds is asked by their names when they cannot be heard.
    """
    if way != Way.SEEN:
        return dict(items)
    return {item: pair for item, pair in items.items() if has_picture(pair)} or dict(items)


def has_picture(pair: Pair) -> bool:
    """Return whether an item can be asked fairly without a sound."""
    return all(face.has_picture for face in pair.all_faces if face.is_by_ear)
