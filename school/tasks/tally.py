"""What a pupil's stored effort adds up to, now that some of its rounds may have been struck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils import timezone

from cards.models import CardSet
from cards.teaching import in_reach
from games.models import LONGEST_THOUGHT
from players.written_once import written_once
from records.learning import store
from records.learning.answers import Way
from records.learning.knowledge import Status
from records.learning.ways import asked_in, usual_way
from records.models import Progress, Result
from school.models import Effort, Finish, Goal, Task

# A child who does not know it after so many rounds is let off until tomorrow.
MOST_ROUNDS_A_DAY = 8
MOST_STEPS, USUAL_STEPS = 10, 5
MOST_PROOF = 30


class Round(NamedTuple):
    id: int  # The result's.
    day: date
    finished_at: datetime
    seconds: float


@dataclass
class Tally:
    effort: Effort
    rounds: list[Round]  # Those that are not struck.
    finishes: list[Finish]  # Those that rest on no struck round.
    # For an unfinished task that lasts until its items are known.
    known_share: float = 0
    is_known: bool = False
    known_by: frozenset[int] = frozenset()  # The results that show it. Marks alone may do so.

    @property
    def task(self) -> Task:
        return self.effort.task

    def finished_at(self, day: date) -> datetime | None:
        """Return when the whole task was finished, or else that day's part of it."""
        for each in self.finishes:
            if not self._is_done_anew or day == (each.day or timezone.localdate(each.at)):
                return each.at
        return None

    def was_done_on(self, day: date) -> bool:
        """Return whether one of the task's days was done by its end. A later finish is not."""
        at = self.finished_at(day)
        return at is not None and (self._is_done_anew or timezone.localdate(at) <= day)

    @property
    def _is_done_anew(self) -> bool:
        return bool(self.task.weekdays) and self.task.goal != Goal.KNOWN

    @property
    def is_complete(self) -> bool:
        """Return whether the whole task is done, on all the days that the pupil had it."""
        days = [day for day in self.task.days if day >= self.effort.given_on]
        return all(map(self.finished_at, days or [self.task.ends_on]))

    def is_let_off(self, day: date) -> bool:
        has_tried = sum(each.day == day for each in self.rounds) >= MOST_ROUNDS_A_DAY
        return self.task.goal == Goal.KNOWN and has_tried and not self.finished_at(day)

    @property
    def is_taken_off(self) -> bool:
        """Return whether the pupil had begun the task, and no longer has it."""
        return self.effort.is_withdrawn and bool(self.rounds)

    def is_waiting(self, day: date) -> bool:
        return not (self.effort.is_withdrawn or self.finished_at(day) or self.is_let_off(day))

    def has_begun_on(self, day: date) -> bool:
        return bool(self._rounds_for(day))

    def steps(self, day: date) -> list[bool]:
        """Return the task as a child sees it: a row of steps, each with whether it is taken."""
        is_countable = self.task.goal == Goal.ROUNDS and self.task.amount <= MOST_STEPS
        count = self.task.amount if is_countable else USUAL_STEPS
        so_far = min(int(self._share(day) * count + 1e-9), count - 1)
        taken = count if self.finished_at(day) else so_far
        return [step < taken for step in range(count)]

    def settle(self, day: date, now: datetime) -> bool:
        """Note that the pupil has finished, if they just have. Return whether that is so."""
        if self.task.goal == Goal.KNOWN:
            has_reached = self.is_known and day >= self.task.starts_on
        else:
            has_reached = self._share(day) >= 1
        if self.finished_at(day) or not has_reached:
            return False
        ids = self.known_by or frozenset(each.id for each in self._rounds_for(day))
        self.finishes.append(finish := Finish(now, day if self._is_done_anew else None, ids))
        self.effort.add_finish(finish)
        return True

    def _rounds_for(self, day: date) -> list[Round]:
        return [each for each in self.rounds if each.day == day or not self.task.weekdays]

    def _share(self, day: date) -> float:
        if self.task.goal == Goal.ROUNDS:
            return len(self._rounds_for(day)) / self.task.amount
        if self.task.goal == Goal.MINUTES:
            return sum(each.seconds for each in self._rounds_for(day)) / (60 * self.task.amount)
        that_day = sum(each.day == day for each in self.rounds)
        return max(0.9 * self.known_share, that_day / MOST_ROUNDS_A_DAY)


def tallies_of(efforts: Sequence[Effort]) -> list[Tally]:
    ids = {pk for effort in efforts for pk in effort.result_ids}
    longest = LONGEST_THOUGHT.total_seconds()  # A page that lies open counts in a result's time.
    played = {
        pk: (finished_at.replace(tzinfo=UTC), min(seconds, longest * moves))
        for pk, finished_at, seconds, moves in (_unstruck(ids) if ids else ())
    }
    tallies = []
    for effort in efforts:
        counted = (each for each in effort.rounds if each.result_id in played)
        rounds = [Round(x.result_id, x.day, *played[x.result_id]) for x in counted]
        finishes = [each for each in effort.finishes if each.result_ids <= played.keys()]
        tallies.append(Tally(effort, rounds, finishes))
    return tallies


@written_once
def _unstruck(result_ids: set[int]) -> Any:
    results = Result.objects.filter(pk__in=result_ids, is_struck=False)
    return results.order_by().values_list("pk", "finished_at", "seconds", "moves")


def add_knowledge(tallies: Sequence[Tally]) -> None:
    """Fill in what the pupils know just now, where that decides when they finish."""
    open_ones = defaultdict(list)
    for each in tallies:
        if each.task.goal == Goal.KNOWN and not each.is_complete:
            open_ones[each.effort.pupil_id, each.task.card_set].append(each)
    if not open_ones:
        return
    pupils, slugs = ({*each} for each in zip(*open_ones, strict=True))
    card_sets = CardSet.objects.in_bulk(slugs, field_name="slug")
    found = Progress.objects.filter(player__in=pupils, card_set__in=card_sets)
    knowing = []
    for progress in found.select_related("player__school_class"):
        pupil, card_set = progress.player, card_sets[progress.card_set]
        learning, items = store.learning_in(progress), card_set.items_in(pupil.language)
        for tally in open_ones[progress.player_id, progress.card_set]:
            way = learning.next_way(card_set, pupil.can_hear)
            if learning.last_way == Way.HEARD and QueryDict(tally.task.query).get("listen"):
                way = Way.HEARD
            taught = in_reach(card_set, pupil.school_class, language=pupil.language)
            asked = tally.task.items or taught or items  # As the rounds ask.
            picked = {x: items[x] for x in asked if x in items}
            own = learning.knowledge(usual_way(card_set)).within(items)
            if any(map(own.mark_of, picked)) and own.knows([*picked]):
                way = usual_way(card_set)  # The teacher has checked it, however the game asks.
            knowledge = learning.knowledge(way).within(items)
            # Only what has a recording can be heard, and a round asks all of that in turn.
            wanted = [x for x in asked_in(way, picked) if way != Way.HEARD or x in knowledge.items]
            known = sum(knowledge.status(item) == Status.KNOWN for item in wanted)
            tally.known_share = known / max(1, len(wanted))
            if known and knowledge.knows(wanted):
                tally.is_known = True
                knowing.append(tally)
    _add_proof(knowing)


def _add_proof(tallies: list[Tally]) -> None:
    """Note the pupils' latest rounds in the set, so that a strike of one reopens the question."""
    if not tallies:
        return
    results = Result.objects.counted().filter(
        player__in={each.effort.pupil_id for each in tallies},
        card_set__in={each.task.card_set for each in tallies},
    )
    played = defaultdict(list)
    for pk, *key in results.order_by("pk").values_list("pk", "player", "card_set"):
        played[tuple(key)].append(pk)
    for each in tallies:
        each.known_by = frozenset(played[each.effort.pupil_id, each.task.card_set][-MOST_PROOF:])


def in_turn(task: Task, day: date) -> tuple[bool, date, bool, int]:
    """Return a key that sorts tasks as a child meets them.

    Their own come first, then homework by when it is due, and the day's before leftovers.
    """
    due = task.ends_on if task.is_homework else day
    is_left_over = task.starts_on != day and not (task.weekdays or task.is_homework)
    return not (task.is_practice or task.is_homework), due, is_left_over, task.pk
