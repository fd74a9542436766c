"""Dagens spill: setting it, and finding out who has it and who has done it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from random import Random
from urllib.parse import urlencode

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from cards.grids import GRIDS
from cards.models import Collection
from games.registry import GAMES
from players.models import SchoolClass, User
from records.models import Result
from school.models import Assignment

LIFETIME = timedelta(days=7)


@dataclass(frozen=True)
class Standing:
    assignment: Assignment
    pupils: list[User]
    done_at: dict[int, datetime]  # By pupil.
    cards: Collection | None  # None when the class no longer sees them.

    @property
    def done(self) -> list[User]:
        return [pupil for pupil in self.pupils if pupil.pk in self.done_at]

    @property
    def waiting(self) -> list[User]:
        return [pupil for pupil in self.pupils if pupil.pk not in self.done_at]

    @property
    def is_waiting_practice(self) -> bool:
        return self.assignment.is_practice and bool(self.waiting)

    @property
    def game_name(self) -> str:
        return GAMES[self.assignment.kind].name

    @property
    def is_playable(self) -> bool:
        grid = GRIDS.get(self.assignment.grid)
        return self.cards is not None and (grid is None or grid.pairs <= self.cards.size)


@transaction.atomic
def assign(school_class: SchoolClass, pupils: Sequence[User], kind: str, query: str) -> Assignment:
    """Give the game to these pupils, or raise `InvalidRequestError` if they cannot play it."""
    settings = GAMES[kind].read_settings(QueryDict(query), pupils[0])
    setup = settings.deal(pupils[0], Random()).setup
    in_class = list(school_class.enrolled())
    is_for_everyone = len(pupils) == len(in_class) > 1
    is_practice = len(pupils) <= max(1, len(in_class) / 2)

    school_class.assignments.filter(created_at__lte=timezone.now() - LIFETIME).delete()
    for standing in standings(school_class, in_class):
        earlier = standing.assignment
        if earlier.school_class != school_class:
            continue
        is_same_game = (earlier.kind, earlier.query) == (kind, settings.query)
        if earlier.is_practice == is_practice and (is_same_game or not is_practice):
            _release(standing, pupils)
    assignment = school_class.assignments.create(
        is_for_everyone=is_for_everyone,
        is_practice=is_practice,
        kind=kind,
        query=settings.query,
        card_set=setup.card_set,
        card_set_names=setup.card_set_names,
        grid=setup.grid,
    )
    assignment.pupils.set([] if is_for_everyone else pupils)
    return assignment


def query_for_items(card_set: str, items: Iterable[str]) -> str:
    """Return the settings of a round with only these items, or with all if there are none."""
    wanted = ",".join(sorted(filter(None, items)))
    return urlencode({"cards": card_set} | ({"items": wanted} if wanted else {}))


def _release(standing: Standing, pupils: Sequence[User]) -> None:
    """Take a game from these pupils, unless they have done it. Everyone else keeps it."""
    assignment = standing.assignment
    kept = [pupil for pupil in standing.pupils if pupil not in pupils or pupil in standing.done]
    if not kept:
        assignment.delete()
        return
    assignment.is_for_everyone = False
    assignment.save(update_fields=["is_for_everyone"])
    assignment.pupils.set(kept)


def standings(school_class: SchoolClass, pupils: Sequence[User]) -> list[Standing]:
    """Return how these pupils stand with each game that they have been given, practice first.

    That includes what they have from their other groups, or from their own classes.
    """
    belongs = {(pupil.pk, pupil.school_class_id) for pupil in pupils}
    belongs |= {*SchoolClass.objects.filter(members__in=pupils).values_list("members", "pk")}
    current = Assignment.objects.filter(
        school_class__in={class_id for _pupil, class_id in belongs},
        created_at__gt=timezone.now() - LIFETIME,
    ).select_related("school_class")
    held: dict[Assignment, list[User]] = {}
    for assignment in current.prefetch_related("pupils"):
        chosen = assignment.pupils.all()
        there = [x for x in pupils if (x.pk, assignment.school_class_id) in belongs]
        if own := [pupil for pupil in there if assignment.is_for_everyone or pupil in chosen]:
            held[assignment] = own
    if not held:
        return []
    since = min(assignment.created_at for assignment in held)
    results = Result.objects.counted().filter(player__in=pupils, finished_at__gte=since)
    played = list(results.order_by("-finished_at").defer("observations", "opponents"))
    cards = _cards_of(list(held))
    return [
        Standing(each, own, _done_at(each, cards[each], played), cards[each])
        for each, own in held.items()
    ]


def for_pupil(pupil: User) -> Standing | None:
    """Return the pupil's first game that is waiting, or else one that was done today."""
    own = standings(pupil.school_class, [pupil]) if pupil.school_class else []
    waiting = [each for each in own if each.waiting]
    today = timezone.localdate()
    done = [x for x in own if x.done and timezone.localdate(x.done_at[pupil.pk]) == today]
    return next((each for each in waiting + done if each.is_playable), None)


def practising(school_class: SchoolClass, pupils: Sequence[User]) -> set[int]:
    current = standings(school_class, pupils)
    return {pupil.pk for each in current if each.is_waiting_practice for pupil in each.waiting}


def _done_at(
    assignment: Assignment, cards: Collection | None, newest_first: list[Result]
) -> dict[int, datetime]:
    # Cards that a player has put together are known only by their name.
    is_unlisted = cards is not None and cards.pk is None
    items = QueryDict(assignment.query).get("items", "")
    same = attrgetter("kind", "card_set", "grid")
    return {
        result.player_id: result.finished_at
        for result in newest_first
        if result.finished_at >= assignment.created_at
        and not result.stand_in_moves
        and same(result) == same(assignment)
        and (not items or result.settings.get("items") == items)
        and (not is_unlisted or result.card_set_names == assignment.card_set_names)
    }


def _cards_of(assignments: Sequence[Assignment]) -> dict[Assignment, Collection | None]:
    """Find each assignment's cards, with one query for each class and game."""
    slugs = {each.card_set for each in assignments}
    listed = {
        (school_class, kind, cards.slug): cards
        for school_class, kind in {(each.school_class, each.kind) for each in assignments}
        for cards in GAMES[kind].cards.shown_to(school_class).filter(slug__in=slugs)
    }
    return {
        each: GAMES[each.kind].unlisted_cards(QueryDict(each.query))
        or listed.get((each.school_class, each.kind, each.card_set))
        for each in assignments
    }
