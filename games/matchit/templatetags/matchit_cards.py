from django import template

from games.matchit.faces import CardFace

register = template.Library()


@register.simple_tag
def card_picture(key: str) -> str:
    return CardFace(key).svg
