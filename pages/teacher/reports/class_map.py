"""The map of one class and one card set, and what a teacher can do about it."""

from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urlencode

from django.db.models import Max
from django.utils.functional import cached_property

from cards import past, teaching
from cards.models import CardSet
from cards.pairs import Pair
from games.registry import asking_game
from pages.teacher.reports.map_address import map_query
from pages.teacher.reports.map_rows import Row
from pages.teacher.reports.path_steps import Step, steps_of
from players.models import SchoolClass, User
from records.learning import store
from records.learning.answers import Way
from records.learning.ways import Learning, usual_way
from records.models import Progress
from school.map_words import Words, words_for
from school.pupil_knowledge import MixedPairs, SetSummary, items_on_map, ways_in
from school.tasks import giving, weeks
from school.tasks.standing import Standing

# An item is for the whole class when this many need it, and this share of those who have met it.
FEWEST_FOR_CLASS, SHARE_FOR_CLASS = 3, 0.4
MOST_GROUPS, MOST_IN_GROUP, MOST_ITEMS_FOR_GROUP = 4, 6, 6
MOST_COLUMNS = 40  # Of a larger set, only the items that someone has met are shown.


@dataclass(frozen=True)
class Need:
    """Names some pupils and the items that they should practise together."""

    pupils: list[User]
    items: list[Pair]
    is_set: bool  # Whether all of them have such a game waiting.
    mix_up: MixedPairs | None = None

    @property
    def ids(self) -> str:
        return ",".join(sorted(pair.id for pair in self.items))

    @property
    def query(self) -> str:
        return urlencode({"gaps": self.ids, "pupils": [x.pk for x in self.pupils]}, doseq=True)


class ClassMap:
    def __init__(self, school_class: SchoolClass, wanted: str, way: Way | None = None) -> None:
        """Map the set whose slug is wanted, or else the one that was played last."""
        self._wanted_way = way
        self.school_class, self.game = school_class, asking_game()
        self._progress = Progress.objects.filter(player__in=school_class.enrolled())
        last_played = dict(self._progress.values_list("card_set").annotate(Max("played_at")))
        self.card_sets = list(past.sets_called(last_played).values())
        self.card_set = max(
            self.card_sets, key=lambda x: (x.slug == wanted, last_played[x.slug]), default=None
        )

    @cached_property
    def is_playable(self) -> bool:
        assert self.card_set
        return bool(CardSet.objects.find_shown(self.school_class, {self.card_set.slug}))

    @cached_property
    def is_available(self) -> bool:
        """Return whether the class has the set, or could be given it by its own teachers."""
        assert self.card_set
        available = CardSet.objects.available_to([self.school_class])
        return self.is_playable or available.filter(slug=self.card_set.slug).exists()

    @cached_property
    def _learning(self) -> dict[int, Learning]:
        stored = self._progress.filter(card_set=self.card_set and self.card_set.slug)
        return {each.player_id: store.learning_in(each) for each in stored}

    @cached_property
    def ways(self) -> dict[Way, Words]:
        """Return the ways in which the class has been asked. Each has a map of its own."""
        assert self.card_set
        ways = ways_in(self._learning.values()) or [usual_way(self.card_set)]
        return {way: words_for(self.card_set, way) for way in ways}

    @cached_property
    def way(self) -> Way:
        """Return the way that is wanted, or else the one that has most to show.

        A class whose tablets have no voice may have only a stray answer or mark by ear.
        """
        assert self.card_set
        if self._wanted_way is not None and self._wanted_way in self.ways:
            return self._wanted_way
        usual = usual_way(self.card_set)
        if self.card_set.is_laid and usual in self.ways:
            return usual
        return max(self.ways, key=lambda way: (self._cells_tried(way), way == usual))

    def _cells_tried(self, way: Way) -> int:
        return sum(len(each.knowledge(way).items) for each in self._learning.values())

    @cached_property
    def words(self) -> Words:
        return self.ways[self.way]

    @cached_property
    def query(self) -> str:
        """Return what an address needs to show this map again."""
        if self.card_set is None:
            return ""
        if self._wanted_way is None:  # The class may yet turn out to play it in another way.
            return urlencode({"map": self.card_set.slug})
        return urlencode(map_query(self.card_set.slug, self.way))

    @cached_property
    def items(self) -> dict[str, Pair]:
        assert self.card_set
        known = [each.knowledge(self.way) for each in self._learning.values()]
        items = items_on_map(self.card_set, self.school_class, self.school_class.language, known)
        # What is put into a withdrawn set is not for this class to read.
        if len(items) <= MOST_COLUMNS and self.is_available:
            return items
        met = {item for each in self._learning.values() for item in each.knowledge(self.way).items}
        return {item: pair for item, pair in items.items() if item in met}

    @cached_property
    def pupils(self) -> list[User]:
        return self.school_class.pupils_by_name()

    @cached_property
    def rows(self) -> list[Row]:
        assert self.card_set
        rows, pupils = [], self.pupils
        alike = {(pupil.school_class, pupil.language): pupil for pupil in pupils}
        untaught = {key: teaching.untaught(self.card_set, pupil) for key, pupil in alike.items()}
        for pupil in pupils:
            knowledge = self._learning.get(pupil.pk, Learning()).knowledge(self.way)
            own = untaught[pupil.school_class, pupil.language]
            summary = SetSummary(self.card_set, self.way, self.items, knowledge, untaught=own)
            rows.append(Row(pupil, summary))
        return rows

    @cached_property
    def needed_by(self) -> dict[str, list[User]]:
        """Return for each item the pupils who lack it. Mix-ups have a list of their own."""
        return {
            item: [row.pupil for row in self.rows if row.cells[n].is_gap]
            for n, item in enumerate(self.items)
        }

    @cached_property
    def for_the_class(self) -> Need | None:
        """Return what so many need that it is worth teaching the whole class again."""

        def is_common(item: str) -> bool:
            have_met = sum(item in row.summary.knowledge.items for row in self.rows)
            return len(self.needed_by[item]) >= max(FEWEST_FOR_CLASS, SHARE_FOR_CLASS * have_met)

        common = [item for item in self.items if is_common(item)]
        return self._need([row.pupil for row in self.rows], common) if common else None

    @cached_property
    def groups(self) -> list[Need]:
        """Return small groups, each around the item that the most pupils who are left need."""
        common = [pair.id for pair in self.for_the_class.items] if self.for_the_class else []
        left = {item: set(pupils) for item, pupils in self.needed_by.items() if item not in common}
        groups: list[Need] = []
        while any(left.values()) and len(groups) < MOST_GROUPS:
            wanted = left[max(left, key=lambda item: len(left[item]))]
            pupils = [row.pupil for row in self.rows if row.pupil in wanted][:MOST_IN_GROUP]
            shared = [item for item in left if 2 * len(left[item] & {*pupils}) > len(pupils)]
            groups.append(self._need(pupils, shared[:MOST_ITEMS_FOR_GROUP]))
            left = {item: needing - {*pupils} for item, needing in left.items()}
        return groups

    @cached_property
    def mix_ups(self) -> list[Need]:
        """Return each mix-up with its pupils, the commonest first. The two ways are told apart."""
        pupils: dict[tuple[str, str, bool], list[User]] = {}
        for row in self.rows:
            for pair, other, goes_both_ways in row.summary.mix_ups:
                first, second = (
                    sorted((pair.id, other.id)) if goes_both_ways else (pair.id, other.id)
                )
                pupils.setdefault((first, second, goes_both_ways), []).append(row.pupil)
        needs = []
        for (first, second, goes_both_ways), mixing in pupils.items():
            mix_up = MixedPairs(self.items[first], self.items[second], goes_both_ways)
            needs.append(replace(self._need(mixing, [first, second]), mix_up=mix_up))
        return sorted(needs, key=lambda need: -len(need.pupils))

    @property
    def tapping_at_random(self) -> list[User]:
        return [row.pupil for row in self.rows if row.summary.knowledge.taps_at_random]

    @property
    def in_check_up(self) -> list[User]:
        return [row.pupil for row in self.rows if row.summary.is_in_check_up]

    @property
    def last_marked_on(self) -> date | None:
        days = (cell.marked_on for row in self.rows for cell in row.cells)
        return max(filter(None, days), default=None)

    @property
    def steps(self) -> list[Step]:
        """Return who is on which step, if the set is part of a path."""
        assert self.card_set
        path = self.card_set.path
        return steps_of([row.pupil for row in self.rows], path) if path else []

    @property
    def has_own_practice(self) -> bool:
        """Return whether every pupil has their own practice waiting in class."""
        own = (x for x in self._standings if x.task.is_own_practice and not x.task.is_homework)
        return {pupil for each in own for pupil in each.waiting} >= {x.pupil for x in self.rows}

    def _need(self, pupils: list[User], items: list[str]) -> Need:
        assert self.card_set
        query = giving.query_for_items(self.card_set.slug, items, self.way == Way.HEARD)
        waiting = {
            pupil
            for each in self._standings
            if (each.task.kind, each.task.query) == (self.game.slug, query)
            for pupil in each.waiting
        }
        pairs = [pair for item, pair in self.items.items() if item in items]
        return Need(pupils, pairs, waiting.issuperset(pupils))

    @cached_property
    def _standings(self) -> list[Standing]:
        return weeks.standings(self.school_class, [row.pupil for row in self.rows])
