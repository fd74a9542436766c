"""How a task went, and what a pupil is stuck on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from cards import past
from cards.models import CardSet
from cards.pairs import Pair, in_teachers_order
from players.models import User
from players.written_once import Columns, written_once
from records.learning import store
from records.learning.answers import Answer
from records.learning.knowledge import Knowledge, Status
from records.models import Result
from school.tasks.standing import Standing

# An item is hard when it is missed so often, and at least half of the times that it is asked.
FEWEST_MISSES = 3
MOST_HARD = 4
LESSON = timedelta(minutes=45)
_ASKED = Columns(Result, without=["opponents", "settings", "card_set_names"])


@dataclass(frozen=True)
class Outcome:
    standing: Standing
    hard: dict[int, list[Pair]]  # By pupil.
    answers: list[Answer]
    picked: list[Pair]  # The task's items, also those that have left their set since.

    @cached_property
    def complete(self) -> list[User]:
        return [x for x in self.standing.pupils if self.standing.tallies[x.pk].is_complete]

    @property
    def taken_off(self) -> list[User]:
        return [x for x in self._incomplete if self.standing.tallies[x.pk].is_taken_off]

    @property
    def begun(self) -> list[User]:
        return [x for x in self._still_at_it if self.standing.tallies[x.pk].rounds]

    @property
    def not_begun(self) -> list[User]:
        return [x for x in self._still_at_it if not self.standing.tallies[x.pk].rounds]

    @property
    def _incomplete(self) -> list[User]:
        return [pupil for pupil in self.standing.pupils if pupil not in self.complete]

    @property
    def _still_at_it(self) -> list[User]:
        taken_off = self.taken_off
        return [pupil for pupil in self._incomplete if pupil not in taken_off]

    @property
    def by_day(self) -> list[tuple[date, int]]:
        """Return each of the task's days, with how many pupils did it then."""
        tallies = self.standing.tallies.values()
        return [(x, sum(y.was_done_on(x) for y in tallies)) for x in self.standing.task.days]

    @property
    def percent_right(self) -> int | None:
        right = sum(answer.is_right for answer in self.answers)
        return round(100 * right / len(self.answers)) if self.answers else None

    @property
    def struggling(self) -> list[tuple[User, list[Pair]]]:
        return [(x, self.hard[x.pk]) for x in self.standing.holders if self.hard.get(x.pk)]


def outcomes(standings: Sequence[Standing], language: str) -> list[Outcome]:
    ids = [[x.id for y in each.tallies.values() for x in y.rounds] for each in standings]
    results = _with_answers(Result.objects.filter(pk__in=[pk for own in ids for pk in own]))
    slugs = {x.card_set for x in results.values()} | {x.task.card_set for x in standings}
    items = _items_ever_in(slugs, language)
    found = []
    for standing, own_ids in zip(standings, ids, strict=True):
        own = [results[pk] for pk in own_ids if pk in results]
        answers = [answer for result in own for answer in store.answers_in(result)]
        answers = [answer for answer in answers if answer.needs_knowledge]
        slug = standing.task.card_set
        picked = {x: items[slug, x] for x in standing.task.items if (slug, x) in items}
        in_order = [*in_teachers_order(picked).values()]
        # What was missed in a week stays so, whatever the child has learnt since.
        found.append(Outcome(standing, _hard_items(own, items, {}), answers, in_order))
    return found


class Troubles(NamedTuple):
    stuck: list[tuple[User, list[Pair]]]  # With the items that each has kept missing.
    tapping_at_random: list[User]


def troubles_of(pupils: Sequence[User], language: str) -> Troubles:
    """Return who needs the teacher in this lesson. It never goes against the map."""
    results = _ASKED.read_all(_asked_since([x.pk for x in pupils], timezone.now() - LESSON))
    known = _knowledge_behind(results)
    at_random = {pupil_id for (pupil_id, _slug), each in known.items() if each.taps_at_random}
    practised = [x for x in results if x.player_id not in at_random and not _is_check_up(x)]
    hard = _hard_items(practised, _items_of(practised, language), known)
    return Troubles(
        [(pupil, hard[pupil.pk]) for pupil in pupils if pupil.pk in hard],
        [pupil for pupil in pupils if pupil.pk in at_random],
    )


def _is_check_up(result: Result) -> bool:
    """Return whether a round looked for gaps. Nearly every child misses there."""
    return any(answer.in_check_up for answer in store.answers_in(result))


def _knowledge_behind(results: Sequence[Result]) -> dict[tuple[int, str], Knowledge]:
    """Return what is known, by pupil and set, in the way that each was last asked."""
    played = {(result.player_id, result.card_set) for result in results}
    if not played:
        return {}
    pupil_ids, slugs = ({*each} for each in zip(*played, strict=True))
    learnings = store.learnings_of(pupil_ids, slugs)
    return {key: x.knowledge(x.last_way) for key, x in learnings.items() if key in played}


@written_once
def _asked_since(pupil_ids: list[int], since: datetime) -> Any:
    recent = Result.objects.counted().filter(player__in=pupil_ids, finished_at__gt=since)
    return recent.filter(observations__has_key=store.ANSWERS).values_list(*_ASKED.names)


def _with_answers(results: QuerySet[Result]) -> dict[int, Result]:
    asked = results.filter(observations__has_key=store.ANSWERS)
    return asked.only("player", "card_set", "observations").in_bulk()


def _items_of(results: Iterable[Result], language: str) -> dict[tuple[str, str], Pair]:
    slugs = {result.card_set for result in results}
    card_sets = CardSet.objects.filter(slug__in=slugs) if slugs else ()
    return {(x.slug, item): pair for x in card_sets for item, pair in x.items_in(language).items()}


def _items_ever_in(slugs: set[str], language: str) -> dict[tuple[str, str], Pair]:
    items: dict[tuple[str, str], Pair] = {}
    for slug, card_set in past.sets_called(slugs).items():
        removed = {pair.id: pair.in_language(language) or pair for pair in card_set.removed_pairs}
        items |= {(slug, x): pair for x, pair in (removed | card_set.items_in(language)).items()}
    return items


def _hard_items(
    results: Iterable[Result],
    items: dict[tuple[str, str], Pair],
    known: Mapping[tuple[int, str], Knowledge],
) -> dict[int, list[Pair]]:
    """Return, by pupil, what they have kept missing, but for what has a tick in `known`."""
    asked: Counter[tuple[int, str, str]] = Counter()
    missed = asked.copy()
    for result in results:
        answers = store.answers_in(result)
        if any(not (each.is_right or each.needs_knowledge) for each in answers):
            continue  # A child who misses a twin is not looking, and is stuck on nothing.
        for answer in answers:
            asked[result.player_id, result.card_set, answer.item] += 1
            missed[result.player_id, result.card_set, answer.item] += not answer.is_right
    hard = defaultdict(list)
    for key, misses in missed.most_common():
        pupil_id, slug, item = key
        is_missed = misses >= max(FEWEST_MISSES, asked[key] / 2) and (slug, item) in items
        if is_missed and known.get((pupil_id, slug), Knowledge()).status(item) != Status.KNOWN:
            hard[pupil_id].append(items[slug, item])
    return {pupil_id: pairs[:MOST_HARD] for pupil_id, pairs in hard.items()}
