"""Dagens spill: setting it, and finding out who has it and who has done it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from itertools import starmap
from operator import or_
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Min, Q
from django.http import QueryDict
from django.utils import timezone

from cards.models import OWN_DECK, CardSet, Deck
from games.memory.grids import GRIDS
from games.urls import GAMES
from players.models import SchoolClass, User
from records.models import Result
from school.models import Assignment


@dataclass(frozen=True)
class Standing:
    assignment: Assignment
    pupils: list[User]
    done_at: dict[int, datetime]  # By pupil.
    cards: CardSet | Deck | None  # None when the class no longer sees them.

    @property
    def done(self) -> list[User]:
        return [pupil for pupil in self.pupils if pupil.pk in self.done_at]

    @property
    def waiting(self) -> list[User]:
        return [pupil for pupil in self.pupils if pupil.pk not in self.done_at]

    @property
    def game_name(self) -> str:
        return GAMES[self.assignment.kind].name

    @property
    def is_playable(self) -> bool:
        grid = GRIDS.get(self.assignment.grid)
        return self.cards is not None and (grid is None or grid.pairs <= self.cards.size)


@transaction.atomic
def assign(school_class: SchoolClass, pupils: Sequence[User], kind: str, query: str) -> Assignment:
    """Raises `NonsenseError` if they cannot play it. It replaces whatever they had."""
    choice = GAMES[kind].read_choice(QueryDict(query), pupils[0])
    setup = choice.deal(pupils[0], Random()).setup
    is_for_everyone = len(pupils) == school_class.pupils.count() > 1
    if is_for_everyone:
        school_class.assignments.all().delete()
    for earlier in school_class.assignments.all():
        earlier.pupils.remove(*pupils)
    school_class.assignments.filter(is_for_everyone=False, pupils=None).delete()
    assignment = school_class.assignments.create(
        is_for_everyone=is_for_everyone,
        kind=kind,
        query=choice.query,
        card_set=setup.card_set,
        card_set_names=setup.card_set_names,
        grid=setup.grid,
    )
    assignment.pupils.set([] if is_for_everyone else pupils)
    return assignment


def standings(school_class: SchoolClass, pupils: Sequence[User]) -> list[Standing]:
    held: dict[Assignment, list[User]] = {}
    unplaced = list(pupils)
    for assignment in school_class.assignments.prefetch_related("pupils"):
        chosen = assignment.pupils.all()
        if own := [pupil for pupil in unplaced if assignment.is_for_everyone or pupil in chosen]:
            held[assignment] = own
            unplaced = [pupil for pupil in unplaced if pupil not in own]
    if not held:
        return []
    results = Result.objects.counted().filter(reduce(or_, starmap(_doing_it, held.items())))
    done_at = dict(results.values_list("player").annotate(Min("finished_at")))
    slugs = [assignment.card_set for assignment in held]
    shown: dict[tuple[str, str], Any] = {
        (kind, cards.slug): cards
        for kind, model in (("memory", CardSet), ("matchit", Deck))
        for cards in model.objects.shown_to(school_class).filter(slug__in=slugs)
    }
    return [
        Standing(each, own, done_at, shown.get((each.kind, each.card_set)) or _own_deck(each))
        for each, own in held.items()
    ]


def for_pupil(pupil: User) -> Standing | None:
    """It waits until it is done, and stays for the rest of that day."""
    for standing in standings(pupil.school_class, [pupil]) if pupil.school_class else ():
        done_at = standing.done_at.get(pupil.pk, timezone.now())
        if timezone.localdate(done_at) == timezone.localdate() and standing.is_playable:
            return standing
    return None


def _doing_it(assignment: Assignment, pupils: Sequence[User]) -> Q:
    same = {name: getattr(assignment, name) for name in ("kind", "card_set", "grid")}
    return Q(player__in=pupils, finished_at__gte=assignment.created_at, **same)


def _own_deck(assignment: Assignment) -> Deck | None:
    cards = QueryDict(assignment.query).getlist("cards")
    return Deck(cards=cards) if assignment.card_set == OWN_DECK else None
