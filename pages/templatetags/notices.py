from collections.abc import Iterable
from typing import Any

from django import template

from common import address
from players.models import SchoolClass, User
from players.models.classes import by_name
from players.signin import guesses
from players.written_once import written_once

register = template.Library()


@register.inclusion_tag("signin/_moved.html", takes_context=True)
def warn_if_address_has_changed(
    context: Any, school_class: SchoolClass, pupils: Iterable[User] | None = None
) -> dict[str, object]:
    """Take the class's pupils from a page that lists many classes, and has them already."""
    if pupils is None:
        on_cards = {printed for (printed,) in _addresses_on_cards(school_class.pk)}
    else:
        on_cards = {pupil.printed_address for pupil in pupils}
    here = address.for_tablets(context.request)
    still_right = {"", here, address.by_name(context.request)}
    cards = on_cards - still_right
    poster = {school_class.printed_address} - still_right
    return {
        "school_class": school_class,
        "user": context.request.user,
        "address": here,
        "old": ", ".join(sorted(cards | poster)),
        "cards": cards,
        "poster": poster,
    }


@written_once
def _addresses_on_cards(class_id: int) -> Any:
    return User.objects.filter(school_class=class_id).values_list("printed_address").distinct()


@register.filter
def locked_pupils(school_class: SchoolClass) -> list[User]:
    return by_name(guesses.locked(school_class.enrolled()))
