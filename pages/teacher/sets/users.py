"""Who would notice if a card set or a deck were deleted."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from cards.collection import Collection
from cards.models import CardSet
from games.registry import games_using
from live.models import Room
from players.models import SchoolClass, User
from players.schools.models import School
from records.models import Result
from school.models import Task


@dataclass(frozen=True)
class Use:
    school_class: SchoolClass
    has_played: bool
    has_task: bool
    has_table: bool
    has_recordings: bool


@dataclass(frozen=True)
class CardUsers:
    """The classes at the editor's own schools by name, and only a count of those at others."""

    near: list[Use]
    far: list[tuple[School, int]]
    has_school_recordings: bool


def of(cards: Collection, editor: User) -> CardUsers:
    games = [game.slug for game in games_using(type(cards))]
    results = Result.objects.filter(kind__in=games, card_set=cards.slug)
    played = {*results.values_list("player__school_class", flat=True).distinct()}
    tasks = Task.objects.in_force().filter(kind__in=games, card_set=cards.slug)
    tasked = {
        *tasks.filter(ends_on__gte=timezone.localdate()).values_list("school_class", flat=True)
    }
    rooms = Room.objects.filter(kind__in=games, game__stored_setup__card_set=cards.slug)
    seated = {*rooms.values_list("school_class", flat=True)}
    recordings = cards.recordings.all() if isinstance(cards, CardSet) else []
    recorded = {each.school_class_id for each in recordings}

    near, far = [], Counter[School]()
    for each in _classes(cards, (played | tasked | seated | recorded) - {None}):
        if each.school in editor.workplaces.own:
            uses = (each.pk in classes for classes in (played, tasked, seated, recorded))
            near.append(Use(each, *uses))
        else:
            far[each.school] += 1
    return CardUsers(near, [*far.items()], any(each.school_id for each in recordings))


def _classes(cards: Collection, active: set[int | None]) -> QuerySet[SchoolClass]:
    chosen = Q(pk__in=cards.classes.values("pk")) | Q(pk__in=cards.borrowers.values("pk"))
    found = SchoolClass.objects.filter(chosen | Q(pk__in=active))
    return found.select_related("school").prefetch_related("teachers").order_by("school", "name")
