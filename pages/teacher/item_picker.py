"""A teacher's form that picks a game, its cards, and all or some of their items."""

import math
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from cards import typed_items
from cards.collection import Collection
from cards.editor.fields import AnyOfField
from cards.models import CardSet
from cards.pairs import Pair, in_teachers_order
from games.registry import asking_game
from games.spec import GameSpec
from pages.teacher.game_picker import GamePicker, picker_value
from players.models import SchoolClass
from records.learning import practice
from records.learning.paths import ON_PATH, as_path
from records.learning.practice import WHAT_IS_NEEDED

MOST_ITEMS = 100  # So many fit in a game's address.
LONGEST_TYPED = 300
MOST_UNKNOWN_TOLD = 10


class Picked(NamedTuple):
    cards: str  # As the value of that field.
    items: list[str]
    unknown: list[str]  # Typed words that name no item.


class ItemPicker(GamePicker):
    """A picker that has items too. `games/_items.html` shows them, and follows what is typed."""

    items = AnyOfField(required=False)
    typed = forms.CharField(
        label=_("Or type letters, numbers or words"),
        required=False,
        max_length=LONGEST_TYPED,
        widget=forms.TextInput({"autocomplete": "off", "placeholder": "s i l o   ·   1-5"}),
    )

    offers_paths = False

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data, school_class)
        self.games.sort(key=lambda spec: spec.slug != asking_game().slug)
        # The steps of the paths come first for the game that follows them.
        self.collections = dict(sorted(self.collections.items(), key=self._place))
        if self.offers_paths:
            self._add_paths()
        first = self.games[0].slug if self.games else ""
        own = [value for value in self.collections if self.specs[value].slug == first]
        suited = [value for value in own if self.collections[value].suits(school_class)]
        usual = [value for value in suited if self.collections[value].slug == "letter-sounds"]
        self.initial["cards"] = next(iter(usual + suited + own), "")

    def _place(self, option: tuple[str, Collection]) -> tuple[bool, str, int]:
        value, cards = option
        if self.specs[value].follows_paths and isinstance(cards, CardSet) and cards.path:
            return False, cards.path, cards.step
        return True, "", 0

    def _add_paths(self) -> None:
        """Put each path first among its game's cards, with its first step as its picture."""
        found: dict[str, CardSet] = {}
        for value, cards in self.collections.items():
            if self.specs[value].follows_paths and isinstance(cards, CardSet) and cards.path:
                key = picker_value(self.specs[value], f"{ON_PATH}{cards.path}")
                if key not in found or cards.step < found[key].step:
                    found[key] = as_path(cards)
                self.specs[key] = self.specs[value]
        self.collections = {**found, **self.collections}
        self.fields["cards"].choices = self.collections.items()  # type: ignore[attr-defined]

    def offer_what_is_needed(self, spec: GameSpec) -> str:
        """Put each child's own gaps first among a game's cards, and return that choice's value."""
        cards = practice.as_cards()
        value = picker_value(spec, cards.slug, spec.kind_of(cards))
        self.collections, self.specs[value] = {value: cards, **self.collections}, spec
        self.fields["cards"].choices = self.collections.items()  # type: ignore[attr-defined]
        return value

    def items_of(self, value: str) -> dict[str, Pair]:
        """Return the items that can be picked among. A deck and a path have none."""
        cards = self.collections.get(value)
        is_one_set = ON_PATH not in value and WHAT_IS_NEEDED not in value
        if isinstance(cards, CardSet) and self.specs[value].takes_items and is_one_set:
            return in_teachers_order(cards.items_in(self.school_class.language))
        return {}

    def read_items(self, value: str, typed: str, ticked: list[str]) -> Picked:
        """Return the cards and the items that are meant.

        Typing goes before ticks. If the picked set lacks what is typed, one that has it is taken.
        """
        if not typed.strip() or value not in self.specs:
            return Picked(value, [item for item in self.items_of(value) if item in ticked], [])
        same_game = [other for other in self.collections if self.specs[other] is self.specs[value]]
        same_game.sort(key=lambda other: (other != value, self._step_of(other)))
        for other in same_game:
            items, unknown = typed_items.find(typed, self.items_of(other))
            if items and not unknown:
                return Picked(other, items, [])
        items, unknown = typed_items.find(typed, self.items_of(value))
        return Picked(value, items, unknown)

    def _step_of(self, value: str) -> float:
        """Return the cards' step on their path. Cards that are on none come after all steps."""
        return getattr(self.collections[value], "step", 0) or math.inf

    def picked(self, sent: Any = None) -> Picked:
        """Return what is picked in these values, or else in the form's own."""
        if sent is None:
            cards, typed = self["cards"].value(), self["typed"].value()
            items = self["items"].value()
        else:
            cards, typed = sent.get("cards"), sent.get("typed", "")[:LONGEST_TYPED]
            items = sent.getlist("items")
        return self.read_items(cards or "", typed or "", items or [])

    def item_context(self, sent: Any = None) -> dict[str, object]:
        """Return what `games/_items.html` needs."""
        value, ticked, unknown = self.picked(sent)
        return {"value": value, "pairs": self.items_of(value), "ticked": ticked, "unknown": unknown}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if "cards" in given and "typed" in given:
            picked = self.read_items(given["cards"], given["typed"], given["items"])
            given["cards"], given["items"] = picked.cards, picked.items
            if picked.unknown:
                reason = _("These are not in the card set: %(words)s")
                words = ", ".join(picked.unknown[:MOST_UNKNOWN_TOLD])
                self.add_error(None, reason % {"words": words})
            elif len(given["items"]) == len(self.items_of(given["cards"])):
                given["items"] = []
            elif len(given["items"]) > MOST_ITEMS:
                self.add_error(
                    None, _("Pick at most %(count)d cards, or all.") % {"count": MOST_ITEMS}
                )
        return given

    def game(self, **overrides: str) -> tuple[str, str]:
        if items := self.cleaned_data["items"]:
            overrides = {"items": ",".join(items), **overrides}
        return super().game(**overrides)
