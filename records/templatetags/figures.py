from django import template
from django.utils.translation import ngettext

register = template.Library()


@register.filter
def minutes(seconds: int | None) -> str:
    """Write seconds as minutes, so that 83 becomes 1:23."""
    return "–" if seconds is None else f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def grid_label(grid: str) -> str:
    return grid.replace("x", "×")


@register.filter
def games(count: int) -> str:
    return ngettext("%(count)d game", "%(count)d games", count) % {"count": count}
