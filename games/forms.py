"""What a page sends about any game. These forms are never shown: a fault is answered with 400."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from cards.pairs import ITEM_ID
from games.engine.clock import SIGNALS
from games.engine.errors import InvalidRequestError


class RequestForm(forms.Form):
    @classmethod
    def read(cls, data: QueryDict) -> dict[str, Any]:
        """Return the cleaned values, or raise `InvalidRequestError`.

        No form is made, since that would copy every field and choice for each move.
        """
        values = {}
        for name, field in cls.base_fields.items():
            try:
                values[name] = field.clean(field.widget.value_from_datadict(data, {}, name))
            except forms.ValidationError:
                given = Truncator(f"{name}={','.join(data.getlist(name))}").chars(40)
                reason = _("The game does not understand “%(given)s”.")
                raise InvalidRequestError(reason % {"given": given}) from None
        return values


def one_of(values: Iterable[str], required: bool = False) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=required)


class PageForm(RequestForm):
    seen = forms.IntegerField(min_value=0)  # The version of the game that the page shows.


class TapForm(PageForm):
    tap = forms.SlugField(max_length=32)


class PulseForm(PageForm):
    signal = one_of(SIGNALS, required=True)


class ItemsField(forms.RegexField):
    """Some of a set's items, as ids with commas between. Cleaning puts them in order."""

    def __init__(self) -> None:
        pattern = rf"^{ITEM_ID}(,{ITEM_ID})*\Z"
        super().__init__(pattern, max_length=1500, required=False)

    def clean(self, value: Any) -> str:
        return ",".join(sorted(set(super().clean(value).split(","))))
