"""Which task a round was played for, and when a pupil has finished."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from common.dates import start_of
from games.models import KIND_OF_CARDS
from games.registry import GAMES
from players.models import User
from players.written_once import Columns, written_once
from records.models import ASKED_GRID, HOMEWORK, ItemMark, Result
from school.models import CountedRound, Effort, Goal, Task, monday_of
from school.tasks.tally import Tally, add_knowledge, in_turn, tallies_of

# A round that runs past midnight belongs to the day that it began on, unless it was put aside.
LONGEST_ROUND = timedelta(hours=1)
_EFFORT = Columns(Effort, task=Columns(Task))


class Played(NamedTuple):
    """What a round is of, and where it is played."""

    kind: str
    card_set: str
    card_set_names: dict[str, str]
    grid: str
    settings: dict[str, Any]
    is_at_home: bool

    def fits(self, task: Task) -> bool:
        if self.kind not in task.kinds or self.is_at_home != task.is_homework:
            return False
        if task.path:
            return bool(self.settings.get("path") == task.path)
        has_its_grid = task.grid in (self.grid, self.settings.get(ASKED_GRID))
        has_its_items = not task.items or self.settings.get("items") == ",".join(task.items)
        if not (self.card_set == task.card_set and has_its_grid and has_its_items):
            return False
        spec = GAMES[task.kind]
        kind_played = self.settings.get(KIND_OF_CARDS, spec.kinds_of_cards[0].name)
        if kind_played != spec.kind_in(task.query).name:
            return False
        # Cards that a player has put together are known only by their name.
        is_unlisted = spec.unlisted_cards(QueryDict(task.query)) is not None
        return not is_unlisted or self.card_set_names == task.card_set_names


def efforts_from(pupil_id: int, day: date) -> list[Effort]:
    """Return a pupil's efforts at the tasks that they have, from a day's week on, in its order."""
    efforts = _EFFORT.read_all(_efforts_from(pupil_id, monday_of(day)))
    return sorted(efforts, key=lambda each: (in_turn(each.task, day), each.week))


@written_once
def _efforts_from(pupil_id: int, monday: date) -> Any:
    own = Effort.objects.filter(pupil=pupil_id, week__gte=monday, is_withdrawn=False)
    return own.filter(task__removed_at=None).values_list(*_EFFORT.names)


def open_on(efforts: Sequence[Effort], day: date) -> list[Effort]:
    """Keep the first effort at each task that is open on a day."""
    first = {each.task_id: each for each in reversed(efforts)}
    return [each for each in efforts if each is first[each.task_id] and each.task.is_open_on(day)]


def task_for(pupil: User, played: Played) -> int | None:
    """Return the id of the task that a round which begins now is for."""
    today = timezone.localdate()
    efforts = open_on(efforts_from(pupil.pk, today), today)
    fitting = [each for each in efforts if played.fits(each.task)]
    return next((tally.task.pk for tally in tallies_of(fitting) if tally.is_waiting(today)), None)


def count_round(result: Result, begun_for: int | None, began_at: datetime) -> None:
    """Count a stored result for the task that it was begun for, or else for one that needs it.

    A result that is stored again, as when a table plays on, is still one round.
    """
    efforts = _efforts_at_stake(result, begun_for)
    if not efforts:  # Free play gets by with one cheap query, and locks nothing.
        return
    with transaction.atomic(savepoint=False):
        efforts = _locked(efforts)
        is_counted = any(each.counts(result.pk) for each in efforts)
        if not (is_counted or result.stand_in_moves):
            first_day = timezone.localdate(max(began_at, result.finished_at - LONGEST_ROUND))
            _count(result, efforts, begun_for, first_day)
        # What a child knows can grow in a round that is for no task.
        settle([each for each in efforts if _may_be_moved_by(result, each)], result.finished_at)


def _efforts_at_stake(result: Result, begun_for: int | None) -> list[Effort]:
    today = timezone.localdate(result.finished_at)
    efforts = efforts_from(result.player_id, today)
    if begun_for and all(each.task_id != begun_for for each in efforts):
        # The task was removed in mid-round, and may be put back.
        own = result.player.efforts.filter(task=begun_for, is_withdrawn=False)
        efforts += own.filter(week__gte=monday_of(today)).select_related("task").order_by("week")
    return efforts


def _locked(efforts: list[Effort]) -> list[Effort]:
    """Return the efforts as they are once they are locked."""
    rows = Effort.objects.filter(pk__in=[each.pk for each in efforts]).order_by("week", "pk")
    latest = {each.pk: each for each in rows.select_for_update()}
    for each in efforts:
        if each.pk in latest:
            latest[each.pk].task = each.task
    return [latest[each.pk] for each in efforts if each.pk in latest]


class _Claim(NamedTuple):
    """A task that could take a round, and the day that the round would count for."""

    tally: Tally
    day: date


def _count(result: Result, efforts: list[Effort], begun_for: int | None, first_day: date) -> None:
    """Add the round to the first task that claims it and is still waiting."""
    for tally, day in _claims_on(result, efforts, begun_for, first_day):
        if tally.is_waiting(day):
            for effort in efforts:  # The task has one for each of its weeks.
                if effort.task_id == tally.task.pk:
                    effort.add_round(CountedRound(result.pk, day))
                    effort.save(update_fields=["stored_rounds"])
            return


def _claims_on(
    result: Result, efforts: list[Effort], begun_for: int | None, first_day: date
) -> list[_Claim]:
    """Return the round's own task and then the others that it fits. A removed one comes last."""
    today, is_at_home = timezone.localdate(result.finished_at), HOMEWORK in result.settings
    played = Played(
        result.kind,
        result.card_set,
        result.card_set_names,
        result.grid,
        result.settings,
        is_at_home,
    )
    # Its own task takes it even if that has been edited meanwhile.
    own = [
        each
        for each in open_on(efforts, first_day)
        if each.task_id == begun_for and each.task.is_homework == is_at_home
    ]
    others = [
        each
        for each in open_on(efforts, today)
        if played.fits(each.task) and each.task.created_at <= result.finished_at
    ]
    tallies = tallies_of(own + others)  # In one query.
    claims = [_Claim(tally, first_day) for tally in tallies[: len(own)]]
    claims += [_Claim(tally, today) for tally in tallies[len(own) :]]
    return sorted(claims, key=lambda claim: claim.tally.task.removed_at is not None)


def _may_be_moved_by(result: Result, effort: Effort) -> bool:
    is_learning_it = effort.task.goal == Goal.KNOWN and effort.task.card_set == result.card_set
    return is_learning_it or effort.counts(result.pk)


def settle(efforts: Sequence[Effort], now: datetime) -> None:
    """Store who has just finished."""
    tallies = tallies_of(efforts)
    add_knowledge(tallies)
    changed = [each.effort for each in tallies if _settle(each, now)]
    Effort.objects.bulk_update(changed, ["stored_finishes"])


def _settle(tally: Tally, now: datetime) -> bool:
    days = {timezone.localdate(now), *(each.day for each in tally.rounds)}
    finished = [day for day in sorted(days) if tally.settle(day, now)]
    return bool(finished)


@transaction.atomic
def settle_after_strike(result: Result) -> None:
    """Store what stands finished now that a round is struck, or counts again."""
    first_week = monday_of(timezone.localdate(result.finished_at - LONGEST_ROUND))
    own = result.player.efforts.filter(week__gte=first_week).select_related("task")
    for effort in _locked([each for each in own if result.pk in each.result_ids]):
        if finished_at := _time_of_new_finish(effort, result):
            settle([effort], finished_at)


def _time_of_new_finish(effort: Effort, struck: Result) -> datetime | None:
    """Return the time that a finish would get after a strike, or None if there must be none."""
    if effort.task.goal == Goal.KNOWN:
        if effort.finishes:  # A child who still knows it keeps the time that they had.
            return effort.finishes[0].at
        if effort.week < monday_of(timezone.localdate()):  # They may have learnt it since.
            return None
    [tally] = tallies_of([effort])
    return tally.rounds[-1].finished_at if tally.rounds else struck.finished_at


@transaction.atomic
def settle_after_mark(pupil_id: int, card_set: str, undone: ItemMark | None) -> None:
    """Store what stands finished now that a teacher has made a mark, or has undone one.

    What was finished this week while the undone mark stood is judged again.
    """
    now, today = timezone.now(), timezone.localdate()
    at_stake = [
        each
        for each in efforts_from(pupil_id, today)
        if (each.task.goal, each.task.card_set) == (Goal.KNOWN, card_set)
    ]
    for effort in _locked(at_stake):
        finished_at = now
        if undone and undone.is_known:
            since = max(undone.made_at, start_of(monday_of(today)))
            finished_at = effort.drop_finishes_since(since) or now
            effort.save(update_fields=["stored_finishes"])
        settle([effort], finished_at)
