"""How pupils stand with the tasks of a week. The number of queries is the same for any week."""

from collections import defaultdict
from collections.abc import Collection as Several
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext

from cards.collection import Collection
from common.dates import start_of
from games.registry import GAMES
from games.spec import KindOfCards
from players.models import Role, SchoolClass, User, pupils_visible_to
from players.rights import Right
from players.written_once import Columns, written_once
from records.learning import practice
from school.models import Effort, Task, monday_of
from school.tasks import counting
from school.tasks.standing import Standing
from school.tasks.tally import Tally, add_knowledge, in_turn, tallies_of

CardsKey = tuple[KindOfCards, str]  # With the cards' slug.
_EFFORT = Columns(Effort)
_TASK = Columns(Task, school_class=Columns(SchoolClass), group=Columns(SchoolClass))


def standings(school_class: SchoolClass, pupils: Sequence[User]) -> list[Standing]:
    """Return how these pupils stand with each task that is open today, in the children's order."""
    today = timezone.localdate()
    efforts = _with_tasks(_open_efforts(school_class.pk, today, monday_of(today)))
    # A task that runs for several weeks has an effort for each.
    first = {(each.task_id, each.pupil_id): each for each in reversed(efforts)}
    tallies = tallies_of([each for each in first.values() if each.task.is_open_on(today)])
    found = _on_page_of(school_class, pupils, tallies, [])
    return sorted(found, key=lambda each: in_turn(each.task, today))


def in_week(
    school_class: SchoolClass, pupils: Sequence[User], day: date, reader: User | None = None
) -> list[Standing]:
    """Return how it stood with each task by the end of a day's week.

    That includes what the pupils had from their other groups, or from their own classes. Of those
    who have left since, only the ones whom the reader may still see are named.
    """
    monday = monday_of(day)
    end = start_of(monday + timedelta(weeks=1))
    efforts = _with_tasks(_efforts_in_week(school_class.pk, monday, end))
    left = {effort.pupil_id for effort in efforts} - {pupil.pk for pupil in pupils}
    if reader and left:
        visible = pupils_visible_to(reader, Right.SEE_RECORDS).filter(pk__in=left)
        pupils = [*pupils, *visible.select_related("school_class")]
    own = school_class.tasks.in_force().in_week_of(monday).select_related("school_class", "group")
    for_nobody = [task for task in own if monday in task.weeks] if end > timezone.now() else []
    return _on_page_of(school_class, pupils, tallies_of(efforts), for_nobody)


def described(school_class: SchoolClass, task_ids: Sequence[int]) -> list[Standing]:
    """Return tasks that nobody has just now, so that a page can say what they are."""
    tasks = _tasks_by_id({*task_ids})
    return _on_page_of(school_class, [], [], [tasks[pk] for pk in task_ids if pk in tasks])


def of_pupil(pupil: User) -> list[Standing]:
    """Return how a pupil stands with each task that they have today, in their order."""
    assert pupil.school_class
    today = timezone.localdate()
    tallies = tallies_of(counting.open_on(counting.efforts_from(pupil.pk, today), today))
    add_knowledge(tallies)
    offered = {
        (kind, cards.slug): cards
        for kind, slugs in _slugs_by_kind([each.task for each in tallies]).items()
        for cards in kind.objects.find_offered(pupil, "slug", slugs)
    }
    found = []
    for tally in tallies:
        task = tally.task
        cards = unlisted_cards_of(task) or offered.get(_key(task))
        own = {pupil.pk: tally}
        found.append(Standing(task, [pupil], own, cards, cards is not None, pupil.school_class))
    return found


@written_once
def _open_efforts(class_id: int, today: date, monday: date) -> Any:
    is_open = Q(task__starts_on__lte=today, task__ends_on__gte=today, task__removed_at=None)
    return _efforts_in(class_id, is_open & Q(week__gte=monday))


@written_once
def _efforts_in_week(class_id: int, monday: date, end: datetime) -> Any:
    was_there = Q(task__removed_at=None) | Q(task__removed_at__gte=end)
    return _efforts_in(class_id, was_there & Q(week=monday))


def _efforts_in(class_id: int, condition: Q) -> Any:
    shown = Effort.objects.filter(condition, shown_in=class_id, pupil__role=Role.PUPIL)
    return shown.order_by("week", "pk").values_list(*_EFFORT.names)


@written_once
def _tasks(ids: set[int]) -> Any:
    return Task.objects.filter(pk__in=ids).order_by().values_list(*_TASK.names)


def _tasks_by_id(ids: set[int]) -> dict[int, Task]:
    return {task.pk: task for task in _TASK.read_all(_tasks(ids) if ids else ())}


def _with_tasks(effort_rows: Several[Any]) -> list[Effort]:
    efforts = _EFFORT.read_all(effort_rows)
    tasks = _tasks_by_id({each.task_id for each in efforts})
    for each in efforts:
        each.task = tasks[each.task_id]
    return efforts


def _on_page_of(
    school_class: SchoolClass, pupils: Sequence[User], tallies: list[Tally], more: Sequence[Task]
) -> list[Standing]:
    by_task: dict[Task, dict[int, Tally]] = {task: {} for task in more}
    for each in tallies:
        by_task.setdefault(each.task, {})[each.effort.pupil_id] = each
    stored, shown = _cards_of(by_task, school_class)
    others = [task for task in by_task if task.school_class != school_class]
    offered_elsewhere = _offered_in_own_plans([task for task in others if _key(task) not in shown])
    found, named = [], {pupil.pk for pupil in pupils}
    for task, own in by_task.items():
        unnamed = [User(pk=pk, short_name=gettext("A former pupil")) for pk in own.keys() - named]
        had_it = [pupil for pupil in pupils if pupil.pk in own] + unnamed
        key, unlisted = _key(task), unlisted_cards_of(task)
        cards = unlisted or stored.get(key)
        is_offered = bool(unlisted) or key in shown or task.pk in offered_elsewhere
        found.append(Standing(task, had_it, own, cards, is_offered, school_class))
    return found


def _cards_of(
    tasks: Several[Task], school_class: SchoolClass
) -> tuple[dict[CardsKey, Collection], set[CardsKey]]:
    """Return the tasks' cards by kind and slug, and which of them a class is shown."""
    stored: dict[CardsKey, Collection] = {}
    shown: set[CardsKey] = set()
    for kind, slugs in _slugs_by_kind(tasks).items():
        cards = kind.objects
        seen = {(kind, each.slug): each for each in cards.find_shown(school_class, slugs)}
        others = cards.filter(slug__in=slugs - {slug for _kind, slug in seen})
        stored |= seen | {(kind, each.slug): each for each in others}
        shown |= seen.keys()
    return stored, shown


def _offered_in_own_plans(tasks: Sequence[Task]) -> set[int]:
    """Return the ids of the tasks whose cards their class is shown, or their group has."""
    of_groups, by_class = [], defaultdict(list)
    for task in tasks:
        if task.school_class and task.school_class.is_group:
            of_groups.append(task)
        elif task.school_class:
            by_class[task.school_class].append(task)
    offered: set[int] = set()
    for school_class, own in by_class.items():
        _stored, shown = _cards_of(own, school_class)
        offered.update(task.pk for task in own if _key(task) in shown)
    for kind in _slugs_by_kind(of_groups):
        cards = kind.objects.filter(slug=OuterRef("card_set")).playable()
        has_them = cards.made_for(OuterRef("school_class"), OuterRef("school_class__school"))
        task_ids = [task.pk for task in of_groups if _key(task)[0] == kind]
        found = Task.objects.filter(Exists(has_them), pk__in=task_ids)
        offered.update(found.values_list("pk", flat=True))
    return offered


def _key(task: Task) -> CardsKey:
    return GAMES[task.kind].kind_in(task.query), task.card_set


def _slugs_by_kind(tasks: Several[Task]) -> dict[KindOfCards, set[str]]:
    slugs = defaultdict(set)
    for kind, slug in map(_key, tasks):
        slugs[kind].add(slug)
    return slugs


def unlisted_cards_of(task: Task) -> Collection | None:
    """Return the task's cards if they are in no list, so that no class can be without them."""
    if task.is_own_practice:
        return practice.as_cards()
    return GAMES[task.kind].unlisted_cards(QueryDict(task.query))
