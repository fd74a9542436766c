"""Giving a task to some pupils."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from random import Random
from urllib.parse import urlencode

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from cards.collection import Collection
from cards.models import CardSet
from games.registry import GAMES
from players import roster
from players.models import SchoolClass, User
from records.learning import practice
from records.learning.paths import as_path
from records.models import ASKED_GRID
from school.models import Task, school_week_of
from school.tasks import own_practice
from school.tasks.handing_out import hand_out
from school.tasks.weeks import in_week

SAME_TASK = ("school_class_id", "kind", "query", "goal", "amount", "when", "weekdays")


def give_now(school_class: SchoolClass, pupils: Sequence[User], kind: str, query: str) -> Task:
    """Give these pupils the game's usual number of rounds, for the rest of the week."""
    task = Task(school_class=school_class, amount=usual_rounds(kind, query), is_binding=True)
    task.starts_on = timezone.localdate()
    task.ends_on = end_of_school_week(task.starts_on)
    return add(task, pupils, kind, query)


def usual_rounds(kind: str, query: str) -> int:
    return own_practice.USUAL_ROUNDS if query == own_practice.QUERY else GAMES[kind].usual_rounds


def end_of_school_week(day: date) -> date:
    """Return the Sunday that ends the week. What is set in a weekend is for the coming one."""
    return school_week_of(day) + timedelta(days=6)


@transaction.atomic
def add(task: Task, pupils: Sequence[User], kind: str, query: str) -> Task:
    """Store a new task, unless the same one already waits for all these pupils in its plan."""
    assert task.school_class
    roster.lock(task.school_class)
    set_game(task, pupils[0], kind, query)
    for standing in in_week(task.school_class, pupils, task.weeks[0]):
        if _asks_the_same(standing.task, task) and set(standing.waiting) == set(pupils):
            return standing.task
    save_for(task, pupils)
    return task


def _asks_the_same(earlier: Task, new: Task) -> bool:
    is_same = all(getattr(earlier, name) == getattr(new, name) for name in SAME_TASK)
    is_due_alike = not new.is_homework or earlier.ends_on == new.ends_on
    return is_same and is_due_alike and earlier.is_open_on(new.starts_on)


def set_game(task: Task, pupil: User, kind: str, query: str) -> None:
    """Say what a task is, or raise `InvalidRequestError` if the pupil cannot play that."""
    settings = GAMES[kind].read_settings(QueryDict(query), pupil)
    setup = settings.deal(pupil, Random()).setup
    task.kind, task.query = kind, settings.query
    # This pupil's board may be smaller than the others', or than next week's.
    task.grid = str(setup.settings.get(ASKED_GRID, setup.grid))
    task.card_set, task.card_set_names = setup.card_set, setup.card_set_names
    task.path = str(setup.settings.get("path", ""))
    if task.is_own_practice:
        task.card_set, task.card_set_names = "", practice.as_cards().names
    elif task.path:
        task.card_set_names = as_path(CardSet.objects.get(slug=setup.card_set)).names


def keep_last_name(sender: type[Collection], instance: Collection, **rest: object) -> None:
    """Let tasks go on calling their cards as the teacher last saw them, once those are deleted."""
    tasks = Task.objects.filter(card_set=instance.slug, path="").only("kind", "query")
    of_these = [x.pk for x in tasks if GAMES[x.kind].kind_in(x.query).model is sender]
    Task.objects.filter(pk__in=of_these).update(card_set_names=instance.names)


def save_for(task: Task, pupils: Sequence[User]) -> None:
    """Store a task for these pupils. If they are everyone, it is for newcomers too."""
    assert task.school_class
    in_class = task.school_class.enrolled().count()
    has_all = task.group is None and in_class > 1 and len(pupils) == in_class
    task.is_for_everyone = bool(task.is_for_everyone) or has_all
    is_for_few = task.group is not None or len(pupils) <= max(1, in_class / 2)
    task.is_practice = is_for_few or task.school_class.GIVES_ONLY_PRACTICE
    is_new = task.pk is None
    task.save()
    task.pupils.set([] if task.is_for_everyone else pupils)
    hand_out(task, task.created_at if is_new else None)


def query_for_items(card_set: str, items: Iterable[str], is_by_ear: bool = False) -> str:
    """Return the settings of a round with only these items, or with all if there are none."""
    settings = {"cards": card_set}
    if wanted := sorted(item for item in items if item):
        settings["items"] = ",".join(wanted)
    if is_by_ear:
        settings["listen"] = "yes"
    return urlencode(settings)
