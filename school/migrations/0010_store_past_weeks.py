"""Stores each week of each task as release 1.1.0 would show it on the day of the upgrade.

That release worked it out anew for every page, from the classes, groups and tasks of the day.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

import msgspec
from django.db import migrations
from django.http import QueryDict
from django.utils import timezone

from cards.pairs import Pair
from games.registry import GAMES

WEEK = timedelta(weeks=1)
MOST_ROUNDS_A_DAY, LONGEST_MOVE_SECONDS = 8, 30


class StoredItem(NamedTuple):
    score: float
    is_flagged: bool
    in_a_row: int
    asked_on: int
    known_since: int
    was_hard: bool


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def day_of_knowing(knowledge: dict[str, Any], wanted: list[str]) -> date | None:
    """Return when a child came to know these items, by 1.1.0's scores and limits."""
    items = {item: StoredItem(*values) for item, values in knowledge["items"].items()}
    met = [items[item] for item in wanted if item in items]
    known = [item for item in met if item.score >= 3.5]
    pairs = [key.split() for key, score in knowledge["pairs"].items() if score >= 4]
    mixed_up = [pair for pair in pairs if all(x in items and items[x].score > 0 for x in pair)]
    has_trouble = any(x.is_flagged for x in met) or any(x in wanted for y in mixed_up for x in y)
    is_too_uneven_to_say = knowledge["slips"] > 0.18
    if not known or len(known) < 0.9 * len(wanted) or (has_trouble and not is_too_uneven_to_say):
        return None
    return date.fromordinal(max(1, *(item.known_since for item in known)))


def items_of(task: Any) -> list[str]:
    return [each for each in QueryDict(task.query).get("items", "").split(",") if each]


def days_of(task: Any) -> list[date]:
    return [monday_of(task.starts_on) + timedelta(days=each) for each in task.weekdays]


def counts(task: Any, result: Any) -> bool:
    settings, day = result.settings, result.day
    if "together" in settings or ("homework" in settings) != (task.when == "home"):
        return False
    if result.kind != task.kind or result.finished_at < task.created_at:
        return False
    if not task.starts_on <= day <= task.ends_on or (task.weekdays and day not in days_of(task)):
        return False
    if task.path:
        return bool(settings.get("path") == task.path)
    if (result.card_set, result.grid) != (task.card_set, task.grid):
        return False
    is_unlisted = GAMES[task.kind].unlisted_cards(QueryDict(task.query)) is not None
    has_its_items = not items_of(task) or settings.get("items") == ",".join(items_of(task))
    return has_its_items and (not is_unlisted or result.card_set_names == task.card_set_names)


@dataclass
class Work:
    """Holds what one pupil has done of one task, as one week's page showed it."""

    task: Any
    known_on: date | None
    rounds: list[Any] = field(default_factory=list)

    def rounds_for(self, day: date) -> list[Any]:
        return [each for each in self.rounds if each.day == day or not self.task.weekdays]

    def is_done_on(self, day: date) -> bool:
        task, counted = self.task, self.rounds_for(day)
        if task.goal == "rounds":
            return bool(len(counted) >= task.amount)
        if task.goal == "minutes":
            seconds = sum(min(x.seconds, LONGEST_MOVE_SECONDS * x.moves) for x in counted)
            return bool(seconds >= 60 * task.amount)
        is_let_off = sum(each.day == day for each in self.rounds) >= MOST_ROUNDS_A_DAY
        return is_let_off or (self.known_on is not None and self.known_on <= day)

    def finishes(self) -> list[Any]:
        task = self.task
        if task.goal == "known":
            if self.known_on is None or self.known_on > task.ends_on:
                return []
            day = max(self.known_on, timezone.localdate(task.created_at))
            at = timezone.make_aware(datetime.combine(day, time()))
            return [[at.isoformat(), None, [each.pk for each in self.rounds]]]
        if not task.weekdays:
            return [self._finish(None, self.rounds)] if self.is_done_on(task.ends_on) else []
        return [self._finish(x, self.rounds_for(x)) for x in days_of(task) if self.is_done_on(x)]

    def _finish(self, day: date | None, rounds: list[Any]) -> list[Any]:
        at = rounds[-1].finished_at
        return [at.isoformat(), day and day.isoformat(), [each.pk for each in rounds]]


def share_out(works: list[Work], results: list[Any]) -> None:
    """Count each round towards the first task that needed it."""
    for result in results:
        day = result.day
        fitting = sorted(
            (each for each in works if counts(each.task, result)),
            key=lambda x: (
                not x.task.is_practice,
                x.task.starts_on != day and not x.task.weekdays,
                x.task.pk,
            ),
        )
        needing = [x for x in fitting if not x.is_done_on(day)]
        for work in (needing or [x for x in fitting if x.known_on == day])[:1]:
            work.rounds.append(result)


class Upgrade:
    def __init__(self, apps: Any, database: str) -> None:
        self.apps, self.database, self.today = apps, database, timezone.localdate()
        self.tasks_in: dict[int, list[Any]] = defaultdict(list)
        in_force = self.rows("school.Task").filter(removed_at=None, offered_by="")
        for task in in_force.select_related("school_class").prefetch_related("pupils"):
            task.chosen = {pupil.pk for pupil in task.pupils.all()}
            self.tasks_in[task.school_class_id].append(task)
        self._items: dict[tuple[str, str], list[str]] = {}

    def rows(self, model: str) -> Any:
        return self.apps.get_model(model).objects.using(self.database)

    def store(self, pupil: Any) -> None:
        groups = {*pupil.groups.values_list("pk", flat=True)}
        places = {pupil.school_class_id, *groups}
        tasks = [x for place in places for x in self.tasks_in[place] if self.has(pupil, x, groups)]
        if not tasks:
            return
        if pupil.school_class.is_archived:  # A group's pages did not show them.
            places = {pupil.school_class_id}
        efforts = self.rows("school.Effort").bulk_create(self.efforts(pupil, tasks))
        shown = self.apps.get_model("school.Effort").shown_in.through
        shown.objects.using(self.database).bulk_create(
            shown(effort_id=each.pk, schoolclass_id=place) for each in efforts for place in places
        )

    def has(self, pupil: Any, task: Any, groups: set[int]) -> bool:
        if task.is_for_everyone:
            return bool(timezone.localdate(pupil.created_at) <= task.ends_on)
        if task.group_id and task.ends_on >= self.today:
            return task.group_id in groups
        return pupil.pk in task.chosen

    def efforts(self, pupil: Any, tasks: list[Any]) -> list[Any]:
        counted = self.rows("records.Result").filter(is_struck=False, stand_in_moves=0)
        results = list(counted.filter(player=pupil).defer("observations").order_by("finished_at"))
        for result in results:
            result.day = timezone.localdate(result.finished_at)
        known_on = {task: self.known_on(pupil, task) for task in tasks}
        effort, efforts = self.apps.get_model("school.Effort"), []
        latest: dict[Any, Work] = {}
        week = monday_of(min(task.starts_on for task in tasks))
        while week <= max(task.ends_on for task in tasks):
            shown = [x for x in tasks if x.starts_on < week + WEEK and x.ends_on >= week]
            if shown and week <= self.today:
                works = [Work(task, known_on[task]) for task in shown]
                first, last = min(x.starts_on for x in shown), max(x.ends_on for x in shown)
                share_out(works, [each for each in results if first <= each.day <= last])
                latest |= {each.task: each for each in works}
            for task in shown:  # A week that is yet to come goes on from this one.
                work = latest.get(task) or Work(task, known_on[task])
                efforts.append(
                    effort(
                        task=task,
                        pupil=pupil,
                        week=week,
                        given_on=task.starts_on,
                        stored_rounds=[[x.pk, x.day.isoformat()] for x in work.rounds],
                        stored_finishes=work.finishes(),
                    )
                )
            week += WEEK
        return efforts

    def known_on(self, pupil: Any, task: Any) -> date | None:
        if task.goal != "known":
            return None
        stored = self.rows("records.Progress").filter(player=pupil, card_set=task.card_set).first()
        picked = items_of(task)
        every = self.items_in(task.card_set, task.school_class.language)
        wanted = [item for item in every if not picked or item in picked]
        return day_of_knowing(stored.knowledge, wanted) if stored else None

    def items_in(self, slug: str, language: str) -> list[str]:
        if (slug, language) not in self._items:
            cards = self.rows("cards.CardSet").filter(slug=slug).first()
            pairs = msgspec.convert(cards.stored_pairs if cards else [], list[Pair])
            self._items[slug, language] = [x.id for x in pairs if x.in_language(language)]
        return self._items[slug, language]


def store_past_weeks(apps: Any, editor: Any) -> None:
    upgrade = Upgrade(apps, editor.connection.alias)
    for pupil in upgrade.rows("players.User").filter(role="pupil").select_related("school_class"):
        upgrade.store(pupil)


def forget_them(apps: Any, editor: Any) -> None:
    apps.get_model("school.Effort").objects.using(editor.connection.alias).all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0009_efforts"),
        ("records", "0002_progress"),
        ("cards", "0007_recordings"),
    ]

    operations = [migrations.RunPython(store_past_weeks, forget_them)]
