"""The settings in a round's address, and the round that they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from cards.models import CardSet, Path
from cards.pairs import uploads_of
from cards.teaching import class_of
from games.engine.errors import GoneError, InvalidRequestError
from games.engine.loaded_game import Deal
from games.find import dealing, rules
from games.find.rules import State
from games.forms import ItemsField, RequestForm, one_of
from games.models import Seat, Setup
from players.grades import Grade
from players.models import User
from records.learning import paths, practice
from records.learning.paths import ON_PATH
from records.learning.practice import WHAT_IS_NEEDED, Practice


class SettingsForm(RequestForm):
    cards = forms.RegexField(
        rf"^([-\w]{{1,50}}|{WHAT_IS_NEEDED}|{ON_PATH}({'|'.join(Path.values)}))\Z", required=False
    )
    items = ItemsField()
    listen = one_of(["yes"])


def _usual_cards(player: User | None) -> str:
    """Return the letters' path, or the numbers' for a child who is too young to begin it."""
    if (step := paths.step_for(player, Path.LETTERS)) is None:
        return CardSet.objects.default_for(player, "letters")
    school_class = class_of(player)
    is_small = school_class is not None and school_class.grade == Grade.KINDERGARTEN
    if is_small and not step.suits(school_class) and paths.step_for(player, Path.NUMBERS):
        return f"{ON_PATH}{Path.NUMBERS.value}"
    return f"{ON_PATH}{Path.LETTERS.value}"


@dataclass(frozen=True)
class FindSettings:
    cards: str = f"{ON_PATH}{Path.LETTERS.value}"
    items: str = ""  # Ids with commas between, if not the whole set.
    listen: str = ""  # With "yes", a card that has a sound is asked by that alone.

    @classmethod
    def read(cls, query: QueryDict, player: User | None) -> Self:
        given = {name: value for name, value in SettingsForm.read(query).items() if value}
        if "cards" not in given:
            given["cards"] = _usual_cards(player)
        return cls(**given)

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in vars(self).items() if value})

    @property
    def is_path(self) -> bool:
        return self.cards.startswith(ON_PATH)

    @property
    def is_own_practice(self) -> bool:
        return self.cards == WHAT_IS_NEEDED

    @property
    def follows_the_player(self) -> bool:
        return self.is_path or self.is_own_practice

    def card_set(self, player: User | None) -> CardSet:
        if self.is_own_practice:
            found = practice.set_to_explore(player)
        elif self.is_path:
            found = paths.step_for(player, self.cards.removeprefix(ON_PATH))
        else:
            found = CardSet.objects.find_playable(player, self.cards)
        if found is None:
            was_there = self.follows_the_player or CardSet.objects.has_existed(self.cards)
            error = GoneError if was_there else InvalidRequestError
            raise error(_("There is no card set called %(name)s.") % {"name": self.cards})
        return found

    def deal(self, player: User | None, random: Random) -> Deal[State]:
        if self.is_own_practice and player and (gaps := Practice(player).to_check):
            card_set = gaps.card_set
            table = dealing.deal_check(card_set, player, gaps.to_check(random), random)
        else:
            card_set = self.card_set(player)
            picked = self.items.split(",") if self.items else []
            table = dealing.deal(card_set, player, picked, bool(self.listen), random)
        setup = Setup(
            card_set.slug,
            card_set.names,
            settings={
                "items": self.items,
                **({"path": self.cards} if self.follows_the_player else {}),
            },
            pairs=table.pairs,
            uploads=tuple(uploads_of(table.pairs)),
        )
        state = rules.begin(table.plan)
        first = state.questions[0]
        shown = repr(
            (state.questions, [face.look for face in dealing.faces_of(first, 0, table.pairs)])
        )
        return Deal(setup, [Seat(number=0, player=player)], state, shown)

    def deal_apart(self, people: Sequence[User], seats: int, random: Random) -> Deal[State]:
        raise InvalidRequestError(_("Finn maken is for one player."))
