"""What one pupil knows, and has learnt since a date."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from cards import past, teaching
from cards.models import CardSet, Path
from cards.pairs import Pair, in_teachers_order
from games.registry import asking_game
from players.models import SchoolClass, User, this_school_year
from records.learning import store
from records.learning.answers import Way
from records.learning.knowledge import Knowledge, Status
from records.learning.ways import Learning
from school.map_words import Words, words_for


class SinceForm(forms.Form):
    since = forms.DateField(
        label=_("Learnt since"),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        required=False,
    )


class MixedPairs(NamedTuple):
    pair: Pair
    taken_for: Pair
    goes_both_ways: bool


class Marked(NamedTuple):
    """Holds the items that a teacher gave the same mark on one day."""

    day: date
    is_known: bool
    pairs: list[Pair]


@dataclass(frozen=True)
class SetSummary:
    """Holds what is told about one pupil in one set, asked in one way. Every page reads this."""

    card_set: CardSet
    way: Way
    items: dict[str, Pair]
    stored: Knowledge  # This also has the pairs that have left the set.
    since: date = date.min
    untaught: Collection[str] = ()  # The items that the pupil's class has not come to.

    @cached_property
    def knowledge(self) -> Knowledge:
        """Return what is known. An item that has not been taught is never a gap."""
        hidden = {x for x in self.untaught if self.stored.status(x) != Status.KNOWN}
        return self.stored.within(self.items.keys() - hidden)

    @cached_property
    def words(self) -> Words:
        return words_for(self.card_set, self.way)

    @cached_property
    def mix_ups(self) -> list[MixedPairs]:
        return [
            MixedPairs(self.items[item], self.items[other], goes_both_ways)
            for item, other, goes_both_ways in self.knowledge.mix_ups
        ]

    def mixed_up_with(self, item: str) -> list[Pair]:
        """Return the items that this one is mixed up with, whichever way it goes."""
        taken_for = [x.taken_for for x in self.mix_ups if x.pair.id == item]
        return taken_for + [x.pair for x in self.mix_ups if x.taken_for.id == item]

    @cached_property
    def statuses(self) -> dict[str, Status]:
        return {item: self.knowledge.status(item) for item in self.items}

    def marked_on(self, item: str) -> date | None:
        """Return the date of a teacher's mark, if the item's status comes from one."""
        mark = self.knowledge.mark_of(item)
        return date.fromordinal(mark.day) if mark else None

    @property
    def marks(self) -> list[Marked]:
        """Return the teacher's marks, the latest first."""
        found = defaultdict(list)
        for item, pair in self.items.items():
            if day := self.marked_on(item):
                found[day, self.statuses[item] == Status.KNOWN].append(pair)
        return [Marked(*key, found[key]) for key in sorted(found, reverse=True)]

    def _from_play(self, status: Status) -> list[Pair]:
        items = (item for item in self.items if self.statuses[item] == status)
        return [self.items[item] for item in items if not self.marked_on(item)]

    @property
    def found(self) -> list[Pair]:
        return self._from_play(Status.KNOWN)

    @property
    def likely(self) -> list[Pair]:
        return self._from_play(Status.LIKELY)

    @property
    def unsure(self) -> list[Pair]:
        return self._from_play(Status.NOT_SURE)

    @property
    def practising(self) -> list[Pair]:
        return self._from_play(Status.NEEDS_PRACTICE)

    @property
    def tried(self) -> int:
        return len(self.knowledge.items)

    @property
    def is_in_check_up(self) -> bool:
        """Go by the items that the pupil has met, since a task may hold only a few of the set."""
        return not self.card_set.is_laid and self.knowledge.needs_check_up(self.knowledge.items)

    @cached_property
    def known_earlier(self) -> list[Pair]:
        """Return what the pupil knew of the pairs that have left the set."""
        left = self.stored.items.keys() - self.items.keys()
        known = {item for item in left if self.stored.status(item) == Status.KNOWN}
        return [pair for pair in self.card_set.removed_pairs if pair.id in known] if known else []

    @property
    def learnt(self) -> list[Pair]:
        """Return what needed practice once, and has become known since the date."""
        known = (x for x in self.items if self.statuses[x] == Status.KNOWN)
        stored = ((self.items[item], self.knowledge.items[item]) for item in known)
        return [
            x for x, item in stored if item.was_hard and item.known_since >= self.since.toordinal()
        ]


class PupilLearning:
    def __init__(self, pupil: User, query: QueryDict, period_start: datetime | None) -> None:
        """Take the date from the query, or else use the first day of the period."""
        usual = timezone.localdate(period_start) if period_start else date(this_school_year(), 7, 1)
        self.form = SinceForm(query if query.get("since") else None, initial={"since": usual})
        self.since = self.form.cleaned_data["since"] if self.form.is_valid() else usual
        self.game = asking_game()
        self.sets = summaries(pupil, self.since)


def summaries(pupil: User, since: date = date.min) -> list[SetSummary]:
    """Sum up each set that the pupil has met, the latest first, once for each way it was asked."""
    latest_first = pupil.progress.order_by("-played_at")
    stored = {each.card_set: store.learning_in(each) for each in latest_first}
    card_sets, found = past.sets_called(stored), []
    for slug, learning in stored.items():
        if card_set := card_sets.get(slug):
            untaught = teaching.untaught(card_set, pupil)
            for way in ways_in([learning]):
                knowledge = learning.knowledge(way)
                items = items_on_map(card_set, pupil.school_class, pupil.language, [knowledge])
                found.append(SetSummary(card_set, way, items, knowledge, since, untaught))
    return found


def summaries_on(day: date, pupil: User) -> list[SetSummary]:
    """Sum up each set as it stood at the end of a day, with the items that have left it since."""
    found = []
    for card_set in past.sets_called([*pupil.progress.values_list("card_set", flat=True)]).values():
        learning = store.learning_on(day, pupil.pk, card_set.slug)
        removed = {pair.id: pair for pair in card_set.removed_pairs}
        items = in_teachers_order(removed | card_set.items_in(pupil.language))
        untaught = teaching.untaught(card_set, pupil, day)
        for way in ways_in([learning]):
            knowledge = learning.knowledge(way)
            found.append(SetSummary(card_set, way, items, knowledge, untaught=untaught))
    return found


def items_on_map(
    card_set: CardSet, school_class: SchoolClass | None, language: str, known: Collection[Knowledge]
) -> dict[str, Pair]:
    """Return what the class has been taught, in its order, and then what somebody knows already."""
    items = card_set.items_in(language)
    if card_set.path != Path.LETTERS or teaching.taught_letters(school_class) is None:
        return in_teachers_order(items)
    ahead = (
        item
        for item in in_teachers_order(items)
        if any(each.status(item) == Status.KNOWN for each in known)
    )
    taught = teaching.in_reach(card_set, school_class, language=language)
    return {item: items[item] for item in (*taught, *ahead) if item in items}


def ways_in(learnings: Collection[Learning]) -> list[Way]:
    """Return the ways of asking in which any of these has something to show."""
    return [way for way in Way if any(each.knowledge(way).items for each in learnings)]
