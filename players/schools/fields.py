from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from players.schools.models import School


class PlainSelect(forms.Select):
    """Draws a long list of choices without rendering a template for each."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        rows = ((key, " selected" * (str(key) in chosen), label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


class SchoolField(forms.ChoiceField):
    """Chooses among schools that have been loaded already, and so costs no query."""

    widget = PlainSelect

    def __init__(self, schools: list[School], blank: object = "–", **options: Any) -> None:
        self.schools = {str(each.pk): each for each in schools}
        choices = [("", blank), *((key, str(each)) for key, each in self.schools.items())]
        super().__init__(choices=choices, **{"label": _("School"), **options})

    def clean(self, value: Any) -> School | None:
        return self.schools.get(super().clean(value))
