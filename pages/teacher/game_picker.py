"""The part of a teacher's form that picks a game and its cards."""

from copy import deepcopy
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from cards.collection import Collection
from cards.offering import once_each
from games.registry import GAMES
from games.spec import GameSpec, KindOfCards
from players.models import SchoolClass
from records.learning.paths import ON_PATH


def picker_value(spec: GameSpec, cards_slug: str, kind: KindOfCards | None = None) -> str:
    """Return what the field `cards` sends for these cards, by default of the game's usual kind."""
    prefix = (kind or spec.kinds_of_cards[0]).picker_prefix
    return f"{prefix or spec.slug}:{cards_slug}"


class GamePicker(forms.Form):
    """A form where picking the cards picks the game. `games/_picker.html` shows it."""

    cards = forms.ChoiceField(
        error_messages={
            "required": _("Choose a card set or a deck."),
            "invalid_choice": _("The class no longer has those cards. Choose others."),
        }
    )

    is_for_tables = False

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data)
        self.school_class = school_class
        off = school_class.games_off_for_anyone()
        self.games = [spec for spec in GAMES.values() if self.offers(spec) and spec.slug not in off]
        # Both by the value of the field `cards`.
        self.collections: dict[str, Collection] = {}
        self.specs: dict[str, GameSpec] = {}
        kinds = {kind.model: kind for spec in self.games for kind in spec.kinds_of_cards}
        shown = {model: list(kind.objects.shown_to(school_class)) for model, kind in kinds.items()}
        for spec in reversed(self.games):
            for kind in spec.kinds_of_cards:
                for cards in shown[kind.model]:
                    value = picker_value(spec, cards.slug, kind)
                    self.collections[value], self.specs[value] = cards, spec
            settings = spec.teacher_settings
            for name, field in settings.base_fields.items():
                if self.is_for_tables or name not in settings.for_tables_only:
                    self.fields[name] = deepcopy(field)
        self.fields["cards"].choices = self.collections.items()  # type: ignore[attr-defined]

    def offers(self, spec: GameSpec) -> bool:
        return spec.most_seats > 1 or not self.is_for_tables

    @cached_property
    def for_other_grades(self) -> set[str]:
        """Return the values to show only when asked for. A path has a step for every grade."""
        single = {value: cards for value, cards in self.collections.items() if ON_PATH not in value}
        return {value for value, cards in single.items() if not cards.suits(self.school_class)}

    @property
    def options(self) -> list[tuple[str, GameSpec, Collection]]:
        picked = self.collections.get(self["cards"].value())
        stored = [cards for cards in self.collections.values() if cards.pk]
        offered = set(once_each(stored, [picked.slug] if picked else []))
        return [
            (value, self.specs[value], cards)
            for value, cards in self.collections.items()
            if not cards.pk or cards in offered
        ]

    def game(self, **overrides: str) -> tuple[str, str]:
        """Return the slug of the game that was picked, and its settings as a query."""
        value = self.cleaned_data["cards"]
        spec = self.specs[value]
        picked = self.collections[value]
        settings = spec.teacher_settings.as_query({**self.cleaned_data, "collection": picked})
        cards = {spec.kind_of(picked).parameter: picked.slug}
        return spec.slug, urlencode({**cards, **settings, **overrides})
