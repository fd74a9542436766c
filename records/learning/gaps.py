"""A child's gaps in a card set, and the items that practise them, alone or with others."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from random import Random

from django.utils.functional import cached_property

from cards import rivals, teaching
from cards.models import CardSet
from cards.pairs import Pair
from players.models import User
from records.learning import store
from records.learning.hints import PATHS_THAT_SHARE_IDS
from records.learning.knowledge import KNOWN_AT, Status
from records.learning.ways import asked_in, usual_way
from records.models import Progress

OWN_GAPS = "weak"  # In a game's address, this stands in place of the items' ids.
FEWEST_GAPS_DEALT = 2  # Both items of a mix-up, even on the smallest board.
# A short check has at most so many gaps, each asked twice, and so many easy questions.
GAPS_CHECKED, EASY_QUESTIONS = 3, 2


class Gaps:
    """What one child has left to learn of what their class has been taught in one set."""

    def __init__(self, player: User | None, card_set: CardSet, progress: Progress | None) -> None:
        self.card_set, self._class = card_set, teaching.class_of(player)
        self.asked_at: datetime | None = progress.played_at if progress else None
        learning = store.learning_in(progress)
        # The gaps that the next check can close are those of the way that it will ask in.
        way = learning.next_way(card_set, player is None or player.can_hear)
        way = way if way in learning.ways else usual_way(card_set)
        self.taught = teaching.in_reach(card_set, self._class)
        self._asked = asked_in(way, self.taught)
        self.knowledge = learning.knowledge(way).within(self._asked)

    @classmethod
    def of(cls, player: User | None, card_set: CardSet) -> "Gaps":
        return cls(
            player, card_set, store.progress_of(player.pk, card_set.slug) if player else None
        )

    @cached_property
    def open(self) -> list[str]:
        """Return the gaps: mix-ups first, then the clear ones, and then those in doubt.

        Each kind is in the order of teaching, so the same few are practised until they are learnt.
        """
        knowledge, items = self.knowledge, self.knowledge.items
        weak = knowledge.weak_items
        mixed_up = [item for mix_up in knowledge.mix_ups for item in mix_up.items]
        rest = [item for item in self._asked if item in weak and item not in mixed_up]
        # What only a teacher's mark still holds open must not keep the others waiting.
        rest.sort(key=lambda item: (items[item].score >= KNOWN_AT, not items[item].was_hard))
        return [*dict.fromkeys([*mixed_up, *rest])]

    @cached_property
    def clear(self) -> list[str]:
        """Return the gaps that the map shows or has shown. The others may be mere slips."""
        items = self.knowledge.items
        return [item for item in self.open if item in items and items[item].was_hard]

    @cached_property
    def closing(self) -> list[str]:
        """Return former gaps that are going well and have no tick yet, and what holds those back.

        A suspected mix-up is cleared only by asking about both of its items.
        """
        items, known = self.knowledge.items, self._with(Status.KNOWN)
        were_hard = (item for item in self._asked if item in items and items[item].was_hard)
        waiting = [x for x in were_hard if x not in self.open and x not in known]
        suspected = [x for x in self._asked if {*self.knowledge.suspects(x)} & {*waiting}]
        return [x for x in dict.fromkeys([*waiting, *suspected]) if x not in self.open]

    @cached_property
    def known(self) -> list[str]:
        return [x for x in self._with(Status.KNOWN, Status.LIKELY) if x not in self.open]

    @property
    def to_practise(self) -> list[str]:
        """Return the gaps, or for a child with none the letters that are new to the class."""
        return self.open or teaching.newest_items(self.card_set, self._class)

    def to_check(self, random: Random) -> list[str]:
        """Return the questions of a short check in their order, or none if there is nothing to ask.

        It begins with something easy. Former gaps serve as that, and so get their ticks.
        """
        gaps = self.open[:GAPS_CHECKED]
        closing = self.closing[: GAPS_CHECKED + 1 - len(gaps)]
        if not (gaps or closing):
            return []
        known = [item for item in self.known if item not in closing]
        easy = random.sample(known, min(len(known), EASY_QUESTIONS))
        questions = []
        for half in range(2):
            openers = closing if len(gaps) == GAPS_CHECKED and closing else easy[half : half + 1]
            others = [item for item in (*gaps, *closing) if item not in openers]
            questions += [*openers, *random.sample(others, len(others))][: GAPS_CHECKED + 1]
        return questions

    def _with(self, *statuses: Status) -> list[str]:
        return [item for item in self._asked if self.knowledge.status(item) in statuses]


def in_every_set(people: Sequence[User]) -> dict[CardSet, list[Gaps]]:
    """Return each child's gaps, for every set that the first has and any of them has met."""
    if not people:
        return {}
    progress = {(x.player_id, x.card_set): x for x in Progress.objects.filter(player__in=people)}
    slugs = {slug for _player, slug in progress}
    offered = CardSet.objects.find_offered(people[0], "slug", slugs) if slugs else []
    return {
        card_set: [Gaps(each, card_set, progress.get((each.pk, card_set.slug))) for each in people]
        for card_set in offered
    }


def taught_to_all(gaps: Sequence[Gaps]) -> list[str]:
    return [item for item in gaps[0].taught if all(item in each.taught for each in gaps)]


def items_for(
    people: Sequence[User],
    card_set: CardSet,
    places: int,
    random: Random,
    first: Sequence[str] = (),
) -> list[str]:
    """Return items for up to so many places: half of them gaps, and the rest things that are known.

    The children's gaps are taken in turn, unless some are named as the `first`. The items come in
    no order, so nothing tells which is a gap, or whose.
    """
    gaps = [Gaps.of(each, card_set) for each in people] or [Gaps.of(None, card_set)]
    taught, items = taught_to_all(gaps), _with_all_rivals(card_set)
    in_turn = zip_longest(*(each.to_practise for each in gaps))
    needed = [item for turn in in_turn for item in turn if item in taught]
    room = max(places // 2, FEWEST_GAPS_DEALT, len(people), len(first))
    dealt = rivals.without_rivals(first or needed, items)[:room]

    knowing = Counter(item for each in gaps for item in each.known)
    lacking = {item for each in gaps for item in each.open}
    rest = random.sample(taught, len(taught))
    # What nobody has been asked yet comes in the order of teaching, which has the easiest first.
    rest.sort(key=lambda x: (x in lacking, -knowing[x], 0 if knowing[x] else taught.index(x)))
    chosen = rivals.without_rivals([*dealt, *rest], items)[:places]
    return random.sample(chosen, len(chosen))


def _with_all_rivals(card_set: CardSet) -> dict[str, Pair]:
    """Return the items, kept apart as on any step of their path.

    A game may borrow those steps' faces, and must not then drop K, the gap, in favour of C.
    """
    items = card_set.items
    if card_set.is_built_in and card_set.path in PATHS_THAT_SHARE_IDS:
        for step in CardSet.objects.filter(is_built_in=True, path=card_set.path):
            for pair in (each for each in step.pairs if each.apart and each.id in items):
                items[pair.id] = items[pair.id].edited(apart=(*items[pair.id].apart, *pair.apart))
    return items
