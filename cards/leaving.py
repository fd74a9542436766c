"""A class keeps the cards that it has from a teacher, however that teacher leaves it."""

from typing import Any

from django.db.models import Q

from cards.access import Audience
from cards.collection import Collection
from players.models import SchoolClass, User


def leave_cards_behind(
    sender: Any, instance: SchoolClass | User, action: str, pk_set: set[int] | None, **rest: object
) -> None:
    """Lend each leaving teacher's cards to the class, just before the two are parted."""
    if action not in ("pre_remove", "pre_clear"):
        return
    own, other = ("user", "schoolclass") if isinstance(instance, User) else ("schoolclass", "user")
    parting = sender.objects.filter(**{own: instance})
    if pk_set is not None:
        parting = parting.filter(**{f"{other}__in": pk_set})
    for teacher, school_class, school in parting.values_list(
        "user", "schoolclass", "schoolclass__school"
    ):
        has_reached = Q(school=school) | Q(school=None) | Q(audience=Audience.EVERYONE)
        for model in Collection.kinds():
            made = model._default_manager.filter(owner=teacher).exclude(audience=Audience.NOBODY)
            for cards in made.filter(has_reached).only("pk"):
                cards.borrowers.add(school_class)
