from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from cards.models import CardSet, Deck
from games.memory.grids import GRIDS
from players.models import SchoolClass


class GamePicker(forms.Form):
    """A teacher picks a game by picking its cards. `games/_picker.html` shows it."""

    cards = forms.ChoiceField(
        error_messages={
            "required": _("Choose a card set or a deck."),
            "invalid_choice": _("The class no longer has those cards. Choose others."),
        }
    )
    grid = forms.ChoiceField(choices=[(slug, slug) for slug in GRIDS], required=False)

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data, initial={"grid": "3x4"})
        self.school_class = school_class
        shown = [*Deck.objects.shown_to(school_class), *CardSet.objects.shown_to(school_class)]
        self.collections = {f"{each.kind}:{each.slug}": each for each in shown}
        self.fields["cards"].choices = self.collections.items()  # type: ignore[attr-defined]

    def game(self, **for_match_it: str) -> tuple[str, str]:
        """Its slug and its settings."""
        of, slug = self.cleaned_data["cards"].split(":")
        if of == "deck":
            return "matchit", urlencode({"deck": slug, **for_match_it})
        return "memory", urlencode({"cards": slug, "grid": self.cleaned_data["grid"]})
