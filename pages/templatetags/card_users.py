"""The tag with which the card editor says who uses some cards."""

from django import template

from cards.collection import Collection
from pages.teacher.sets import users
from players.models import User

register = template.Library()


@register.inclusion_tag("learning/_card_users.html")
def users_of(cards: Collection, editor: User) -> dict[str, users.CardUsers]:
    return {"users": users.of(cards, editor)}
