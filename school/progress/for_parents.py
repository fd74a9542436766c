"""What parents are told, on the printed sheet and on their page at home alike."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from cards import rivals, teaching
from cards.faces import Face
from cards.models import FEWEST_PAIRS, CardSet, Path
from cards.pairs import Pair
from common.names import sort_key_with_numbers
from players.models import User
from records.learning import paths
from records.learning.knowledge import Knowledge, Status
from records.learning.ways import usual_way
from records.reports.curves import Curve
from school.progress.growth import Growth
from school.progress.skills import Subject, skill_of
from school.pupil_knowledge import MixedPairs, SetSummary, summaries

PAIRS_TO_CUT_OUT, MOST_NEXT = 6, 4
NEW_FOR_MONTHS = 2  # This month and the last.
# The room that a list has on the one page, in letters, and what each name takes beside its own.
ROOM_FOR_LEARNT, ROOM_FOR_SETS, ROOM_FOR_PRACTICE, AROUND_NAME = 150, 260, 50, 3
MOST_SETS_TO_PRACTISE, MOST_MIX_UPS = 3, 2


class Listed(NamedTuple):
    """Holds as many names as there is room for, and the number of those that are left out."""

    names: list[str]
    more: int


def listed(names: Sequence[str], room: int) -> Listed:
    fitting = sum(used <= room for used in accumulate(len(x) + AROUND_NAME for x in names))
    return Listed([*names[: max(fitting, 1)]], len(names[max(fitting, 1) :]))


class Learnt(NamedTuple):
    curve: Curve
    total: int
    shown: Listed
    new: set[str]


class Practice(NamedTuple):
    card_set: CardSet
    shown: Listed


class HomeGame(NamedTuple):
    card_set: CardSet
    next_up: list[str]  # Empty if the child knows them all, and the cards are for repeating.
    pairs: list[Pair]

    @property
    def cards(self) -> list[list[Face]]:
        return [[face.on_paper for face in pair.faces] for pair in self.pairs]

    @property
    def credits(self) -> list[str]:
        return [*dict.fromkeys(face.credit for pair in self.cards for face in pair if face.credit)]


class ForParents:
    def __init__(self, pupil: User, growth: Growth) -> None:
        self.pupil, self._growth = pupil, growth
        self._summaries = summaries(pupil)

    @property
    def new_since(self) -> date:
        return self._growth.months[-NEW_FOR_MONTHS]

    @cached_property
    def learnt(self) -> list[Learnt]:
        """Return each subject. Nothing is new in one that the child has only just been asked."""
        found, months = [], self._growth.months
        for subject in Subject:
            known = self._growth.known(self.pupil, subject)
            if now := known.get(months[-1]):
                new = now - known.get(months[-NEW_FOR_MONTHS - 1], now)
                new_first = sorted(now, key=lambda x: (x not in new, sort_key_with_numbers(x)))
                shown = listed(new_first, ROOM_FOR_LEARNT)
                shown.names.sort(key=sort_key_with_numbers)
                curve = self._growth.curve([self.pupil], subject)
                found.append(Learnt(curve, len(now), shown, new))
        return found

    @property
    def has_new(self) -> bool:
        return any(each.new for each in self.learnt)

    @property
    def sets(self) -> Listed:
        """Return every set, with the number of its ticks that no curve counts, as for a clock."""
        known: dict[str, set[str]] = {}
        for each in self._summaries:
            ticks = {item for item, status in each.statuses.items() if status == Status.KNOWN}
            uncounted = {item for item in ticks if not skill_of(each.items[item], each.way)}
            known.setdefault(str(each.card_set), set()).update(uncounted)
        with_count = _("%(name)s (knows %(count)s)")
        counted = [with_count % {"name": x, "count": len(known[x])} for x in known if known[x]]
        return listed([*counted, *(name for name in known if not known[name])], ROOM_FOR_SETS)

    @property
    def going_well(self) -> Listed:
        """Return what has mostly been right so far, which is all that a beginner has to show."""
        names = (_name(each, pair.id) for each in self._summaries for pair in each.likely)
        return listed([*dict.fromkeys(names)], ROOM_FOR_LEARNT)

    @property
    def taps_at_random(self) -> bool:
        return any(each.knowledge.taps_at_random for each in self._summaries[:1])

    @cached_property
    def _still_played(self) -> list[SetSummary]:
        """Return the sets that the class still has. A gap in any other can never be closed."""
        assert self.pupil.school_class
        slugs = {each.card_set.slug for each in self._summaries}
        shown = {each.slug for each in CardSet.objects.find_shown(self.pupil.school_class, slugs)}
        return [each for each in self._summaries if each.card_set.slug in shown]

    @cached_property
    def _to_practise(self) -> list[Practice]:
        names: dict[str, dict[str, None]] = {}
        for each in self._still_played:
            own = names.setdefault(each.card_set.slug, {})
            own |= dict.fromkeys(_name(each, item) for item in _gaps(each))
        card_sets = {each.card_set.slug: each.card_set for each in self._summaries}
        return [
            Practice(card_sets[slug], listed([*own], ROOM_FOR_PRACTICE))
            for slug, own in names.items()
            if own
        ]

    @property
    def practising(self) -> list[Practice]:
        return self._to_practise[:MOST_SETS_TO_PRACTISE]

    @property
    def mix_ups(self) -> list[MixedPairs]:
        """Return the latest ones, to say how they go. Their items are among those to practise."""
        found = (mix_up for each in self._still_played for mix_up in each.mix_ups)
        return [*{(x.pair.label, x.taken_for.label): x for x in found}.values()][:MOST_MIX_UPS]

    @property
    def more_sets_to_practise(self) -> int:
        return len(self._to_practise[MOST_SETS_TO_PRACTISE:])

    @cached_property
    def game(self) -> HomeGame | None:
        """Return cards from one set: the latest with a gap, or else one that has something new."""
        played = sorted(self._still_played, key=lambda each: not _gaps(each))
        for_repeating = None
        for summary in self._with_next_steps(played):
            game = self._game_with(summary)
            if len(game.pairs) < FEWEST_PAIRS:
                continue
            if game.next_up:
                return game
            for_repeating = for_repeating or game
        return for_repeating

    def _with_next_steps(self, played: list[SetSummary]) -> Iterator[SetSummary]:
        yield from played
        met = {each.card_set.slug for each in played}
        for path in Path.values:
            if (step := paths.step_for(self.pupil, path)) and step.slug not in met:
                items = step.items_in(self.pupil.language)
                yield SetSummary(step, usual_way(step), items, Knowledge())

    def _game_with(self, summary: SetSummary) -> HomeGame:
        """Lay the next items among some that the child knows, so that the game can be won."""
        school_class, language = self.pupil.school_class, self.pupil.language
        in_reach = teaching.in_reach(summary.card_set, school_class, language=language)
        taught = [item for item in in_reach if item in summary.items]
        known = [item for item in taught if self._has_learnt(summary, item)]
        going_well = {*known, *(x for x in taught if summary.statuses[x] == Status.LIKELY)}
        next_up = _gaps(summary) or [item for item in taught if item not in going_well]
        next_up = rivals.without_rivals(next_up, summary.items)[:MOST_NEXT]
        wanted = [*next_up, *(known if next_up else reversed(known)), *taught]
        chosen = rivals.without_rivals(wanted, summary.items)[:PAIRS_TO_CUT_OUT]
        names = [_name(summary, item) for item in next_up]
        return HomeGame(summary.card_set, names, [summary.items[item] for item in chosen])

    def _has_learnt(self, summary: SetSummary, item: str) -> bool:
        skill = skill_of(summary.items[item], summary.way)
        is_counted = skill is not None and self._growth.knows(self.pupil, skill)
        return is_counted or summary.statuses[item] == Status.KNOWN


def _gaps(summary: SetSummary) -> list[str]:
    return [
        item
        for item, status in summary.statuses.items()
        if status == Status.NEEDS_PRACTICE or summary.mixed_up_with(item)
    ]


def _name(summary: SetSummary, item: str) -> str:
    """Name a sum by its question and a word by itself. The map may name them by a number."""
    pair = summary.items[item]
    skill = skill_of(pair, summary.way)
    return skill.name if skill and skill.subject in (Subject.SUMS, Subject.WORDS) else pair.label
