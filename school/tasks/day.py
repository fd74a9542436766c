"""One pupil's day: the tasks, what opens after them, and when it is time to rest."""

from collections.abc import Sequence
from datetime import datetime
from zlib import crc32

from django.utils import timezone
from django.utils.functional import cached_property

from games.registry import GAMES
from players.models import User
from school.models import Task
from school.tasks import station, weeks
from school.tasks.screen_time import have_played_enough
from school.tasks.standing import Standing
from school.tasks.tally import Tally


class Day:
    def __init__(self, pupil: User) -> None:
        assert pupil.school_class
        self.pupil, self._rules = pupil, pupil.school_class
        self._today = timezone.localdate()

    @classmethod
    def of_each(cls, pupils: Sequence[User], standings: Sequence[Standing]) -> dict[int, "Day"]:
        """Return the days of a lesson's pupils by their ids, from what is read once for all."""
        days = {pupil.pk: cls(pupil) for pupil in pupils}
        at_the_limit = have_played_enough(pupils)
        for pupil_id, day in days.items():
            day._open, day.has_played_enough = [], pupil_id in at_the_limit
        for standing in standings:
            for pupil in standing.holders:
                days[pupil.pk]._open.append(standing)
        return days

    def _tally(self, standing: Standing) -> Tally:
        return standing.tallies[self.pupil.pk]

    def _waits(self, standing: Standing) -> bool:
        return self._tally(standing).is_waiting(self._today)

    def _was_done_before_today(self, standing: Standing) -> bool:
        finished_at = self._tally(standing).finished_at(self._today)
        return finished_at is not None and timezone.localdate(finished_at) < self._today

    @cached_property
    def _open(self) -> list[Standing]:
        return weeks.of_pupil(self.pupil)

    @cached_property
    def homework(self) -> list[Standing]:
        """Return the homework until it is due, done or not."""
        return [each for each in self._open if each.task.is_homework and each.is_playable]

    @cached_property
    def tasks(self) -> list[Standing]:
        """Return the row of tasks where the child is: the homework at home, and else the rest."""
        here = [each for each in self._open if each.task.is_homework == self.pupil.is_at_home]
        return [each for each in here if each.is_playable and not self._was_done_before_today(each)]

    @cached_property
    def next(self) -> Standing | None:
        return next(filter(self._waits, self.tasks), None)

    @property
    def is_done(self) -> bool:
        """Return whether the child has finished a task, and every one that can be played."""
        finished = [each for each in self._open if self._tally(each).finished_at(self._today)]
        return bool(finished) and all(each in finished for each in self.tasks)

    @property
    def steps(self) -> list[bool]:
        """Return the next task as a row of steps, each with whether it is taken."""
        steps = self._tally(self.next).steps(self._today) if self.next else []
        return steps if len(steps) > 1 else []

    def steps_before(self, slug: str, query: str) -> list[bool]:
        """Return the steps of the task that such a game is played for, if there is one."""
        waiting = (each for each in self._tallies_of(slug, query) if each.is_waiting(self._today))
        return tally.steps(self._today) if (tally := next(waiting, None)) else []

    def counted_since(self, began_at: datetime, slug: str, query: str) -> Tally | None:
        """Return the task that such a game has counted towards, if it has."""
        begun = [each for each in self._tallies_of(slug, query) if each.rounds]
        latest = max(begun, key=lambda each: each.rounds[-1].finished_at, default=None)
        return latest if latest and latest.rounds[-1].finished_at >= began_at else None

    def _tallies_of(self, slug: str, query: str) -> list[Tally]:
        standings = self.homework if self.pupil.is_at_home else self.tasks
        return [self._tally(each) for each in standings if each.task.is_of(slug, query)]

    @cached_property
    def asks_for_next_child(self) -> bool:
        """Return whether the child has had their turn at a tablet that others are waiting for."""
        has_had_turn = bool(self.tasks) and (self.next is None or self.has_played_enough)
        return has_had_turn and station.is_wanted_by_next_child(self.pupil)

    @property
    def stamp(self) -> str:
        """Return a mark that changes when the front page would show something else."""
        tasks = [(each.task.pk, each.task.query, self._waits(each)) for each in self.tasks]
        shown = (tasks, self.steps)
        return str(crc32(repr((shown, self.free_games, self.is_asleep)).encode()))

    @cached_property
    def has_played_enough(self) -> bool:
        return bool(have_played_enough([self.pupil]))

    @property
    def is_asleep(self) -> bool:
        """Return whether play is over for today. Homework can be done all the same."""
        return self.has_played_enough and not (self.pupil.is_at_home and self.next)

    @property
    def is_over(self) -> bool:
        """Return whether the child has reached the daily limit, or has nothing left to play."""
        return self.is_asleep or not (self.next or self.free_games)

    @cached_property
    def free_games(self) -> list[str]:
        """Return the games that the child may choose among just now."""
        if self.next or self.has_played_enough:
            return []
        allowed = [slug for slug in GAMES if slug not in self._rules.games_off]
        after_tasks = self._rules.games_after_tasks
        if self.tasks and after_tasks is not None:
            return [slug for slug in allowed if slug in after_tasks]
        return allowed

    def may_begin(self, slug: str, query: str) -> bool:
        if self.pupil.is_at_home and any(
            task.is_of(slug, query) for task in self._waiting_among(self.homework)
        ):
            return True
        if self.has_played_enough or slug in self._rules.games_off:
            return False
        if self.next is None:
            return slug in self.free_games
        waiting = self._waiting_among(self.tasks)
        is_a_task = any(task.is_of(slug, query) for task in waiting)
        return is_a_task or not any(task.is_binding for task in waiting)

    def _waiting_among(self, standings: list[Standing]) -> list[Task]:
        return [each.task for each in standings if self._waits(each)]


def may_choose(player: User, slug: str) -> bool:
    """Return whether the player may choose freely in this game, or open a table for it."""
    if player.school_class is None:
        return not player.is_screen  # The big screen has a page of its own for that.
    return slug in Day(player).free_games


def may_begin(player: User, slug: str, query: str) -> bool:
    return player.school_class is None or Day(player).may_begin(slug, query)
