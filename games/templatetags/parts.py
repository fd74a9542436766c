"""A template tag that remembers the parts of a table that it has drawn."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def part(name: str, **values: Hashable) -> str:
    """Render a template as `include … only` does, and remember the result.

    Most of a table looks the same after a move as before.

    The template sees nothing but these values, so what is remembered can hold nobody else's secret.
    """
    return _drawn(name, get_language(), **values)


@lru_cache(maxsize=2048)
def _drawn(name: str, language: str | None, /, **values: Hashable) -> str:
    drawing = template.Engine.get_default().get_template(name)
    return drawing.render(template.Context(values, use_l10n=False))
