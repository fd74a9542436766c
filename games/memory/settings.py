"""The settings in a board's address, and the deal that they lead to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NoReturn, Self
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from cards import rivals, teaching
from cards.grids import FEW_PAIRS, GRIDS, Grid, filled_by
from cards.models import FEWEST_PAIRS, CardSet
from cards.pairs import Pair, uploads_of
from cards.recording import voices
from games.drawing.avatars import TEAMS
from games.engine.classmates import CLASSMATE_ID, classmate
from games.engine.errors import GoneError, InvalidRequestError
from games.engine.loaded_game import Deal
from games.forms import ItemsField, RequestForm, one_of
from games.memory import rules
from games.models import Seat, Setup
from games.practising import CardsField, card_set_for
from players.models import User
from records.computers import COMPUTERS
from records.learning import gaps
from records.learning.gaps import OWN_GAPS
from records.learning.practice import WHAT_IS_NEEDED
from records.learning.subjects import Subject
from records.models import ASKED_GRID

# The page fetches the files of this many pairs, twice what the largest grid holds, and not just
# those that are dealt. So what it fetches does not give the deal away.
PRELOADED_PAIRS = 36


def grids_for(people: Sequence[User], wanted: str = "") -> list[Grid]:
    """Return the grids that suit these players, up to the one that is wanted."""
    most = FEW_PAIRS if any(each.needs.few_cards for each in people) else PRELOADED_PAIRS
    return filled_by(min(most, GRIDS[wanted].pairs if wanted else most))


def _too_few() -> NoReturn:
    raise GoneError(_("This card set has too few cards for so large a grid."))


def _subject_of(pair: Pair) -> Subject | None:
    return Subject(pair.id, pair.quantity) if pair.second else None


class SettingsForm(RequestForm):
    grid = one_of(GRIDS)
    cards = CardsField()
    players = forms.IntegerField(min_value=1, max_value=2, required=False)
    opponent = forms.RegexField(rf"^(guest|{'|'.join(COMPUTERS)}|{CLASSMATE_ID})\Z", required=False)
    pace = one_of(rules.TURN_BACK_MS)
    items = ItemsField()
    listen = one_of(["yes"])
    teams = forms.IntegerField(min_value=2, max_value=len(TEAMS), required=False)


@dataclass(frozen=True)
class MemorySettings:
    grid: str = "3x4"
    cards: str = "emoji"
    opponent: str = ""  # Nobody, "guest", a computer's strength or a classmate's id.
    pace: str = "normal"
    # For practice: ids with commas between, or `OWN_GAPS`. These pairs are dealt first.
    items: str = ""
    teams: int = 0  # They take turns at one screen, in place of the players.
    listen: str = ""  # With "yes", one card of each pair is only heard.

    @classmethod
    def read(cls, query: QueryDict, player: User | None) -> Self:
        given = {name: value for name, value in SettingsForm.read(query).items() if value}
        match given.pop("players", None):
            case 1:
                given.pop("opponent", None)
            case 2:
                given.setdefault("opponent", "guest")
        if "cards" not in given:
            given["cards"] = CardSet.objects.default_for(player, cls.cards)
        if "grid" not in given:
            card_set = CardSet.objects.find_playable(player, given["cards"])
            fitting = filled_by(card_set.most_at_once) if card_set else []
            if fitting and GRIDS[cls.grid] not in fitting:
                given["grid"] = fitting[-1].slug
        return cls(**given)

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in vars(self).items() if value})

    @property
    def is_own_practice(self) -> bool:
        return self.cards == WHAT_IS_NEEDED

    @property
    def classmates(self) -> tuple[str, ...]:
        return (self.opponent,) if self.opponent.isdigit() and not self.teams else ()

    def deal(
        self, player: User | None, random: Random, other: User | None = None
    ) -> Deal[rules.State]:
        """Deal a board. `other` is the second player at a live table, from whichever class."""
        other = other or self._classmate(player)
        people = [each for each in (player, other) if each]
        grid = grids_for(people, self.grid)[-1]
        card_set = card_set_for(people, self.cards)
        wanted = self._wanted(people, card_set, grid.pairs, random)
        if card_set.most_at_once < grid.pairs and not self.is_own_practice:
            _too_few()
        allowed = {*wanted, *teaching.to_deal(card_set, people, FEWEST_PAIRS)}
        usable = {item: pair for item, pair in card_set.items.items() if item in allowed}
        has_untaught = len(usable) < len(card_set.items)
        # A smaller board is better than cards that are not yet taught.
        if self.is_own_practice:
            grid = next(reversed(filled_by(len(wanted))), None) or _too_few()
        elif has_untaught:
            grid = filled_by(min(grid.pairs, rivals.most_together(usable)))[-1]
        pairs = grid.pairs
        # The cards are for both, so a child's own language is left to `Hearing`.
        listener = min(people, key=lambda x: (x.can_hear, bool(x.needs.heard_in)), default=None)
        items = voices.voiced(card_set, listener, bool(self.listen)).items

        seats = self._seats(player, other)
        pace = "slow" if any(each.gets_more_time for each in people) else self.pace
        state = rules.deal(pairs, len(seats), rules.TURN_BACK_MS[pace], random)
        preloaded = [
            items[item].drawn(random) for item in _preloaded(wanted, usable, pairs, random)
        ]
        dealt = tuple(preloaded[:pairs])
        second_cards = _second_cards(dealt, state, random)
        if second_cards:
            state = replace(state, subjects=tuple(map(_subject_of, dealt)))
        sets_records = len(seats) == 1 and not (self.items or self.listen or self.is_own_practice)
        setup = Setup(
            card_set=card_set.slug,
            card_set_names=card_set.names,
            record_group=card_set.record_group if sets_records else "",
            grid=grid.slug,
            settings=self._kept(len(seats), pace, grid.slug, equal_faces=not second_cards),
            pairs=dealt,
            second_cards=second_cards,
            uploads=tuple(uploads_of(preloaded)),
        )
        # The map or the class's mark may give another set or grid than the page was drawn with.
        shown = f"{card_set.slug} {grid.slug}" if self.is_own_practice or has_untaught else ""
        return Deal(setup, seats, state, shown)

    def deal_apart(self, people: Sequence[User], seats: int, random: Random) -> Deal[rules.State]:
        if seats != 2:
            raise InvalidRequestError(_("Memory is for one or two players."))
        first, *others = random.sample(people, len(people))
        seated = replace(self, opponent=str(others[0].pk) if others else "gentle")
        return seated.deal(first, random, *others)

    def _kept(
        self, players: int, pace: str, grid: str, equal_faces: bool
    ) -> dict[str, str | int | bool]:
        """Return the settings that are stored with the game."""
        kept: dict[str, str | int | bool] = {
            "players": players,
            "pace": pace,
            "equal_faces": equal_faces,
        }
        chosen: dict[str, str | int] = {
            "items": self.items,
            "teams": self.teams,
            "listen": self.listen,
            "path": WHAT_IS_NEEDED if self.is_own_practice else "",
        }
        kept |= {name: value for name, value in chosen.items() if value}
        if grid != self.grid:
            kept[ASKED_GRID] = self.grid
        return kept

    def _seats(self, player: User | None, other: User | None) -> list[Seat]:
        seats = [Seat(number=0, player=player)]
        if self.teams:
            seats += [Seat(number=number) for number in range(1, self.teams)]
        elif self.opponent:
            computer = self.opponent if self.opponent in COMPUTERS and not other else ""
            seats.append(Seat(number=1, player=other, computer=computer))
        return seats

    def _wanted(
        self, people: Sequence[User], card_set: CardSet, pairs: int, random: Random
    ) -> list[str]:
        """Return the items to deal first."""
        if self.is_own_practice or self.items == OWN_GAPS:
            return gaps.items_for(people, card_set, pairs, random)
        chosen = self.items.split(",") if self.items else []
        return random.sample(chosen, len(chosen))

    def _classmate(self, player: User | None) -> User | None:
        return classmate(player, self.opponent) if self.classmates else None


def _preloaded(
    wanted: Sequence[str], items: Mapping[str, Pair], pairs: int, random: Random
) -> list[str]:
    """Return the items whose files the page fetches. The first of them are dealt."""
    wanted = rivals.without_rivals(wanted, items)[:pairs]
    rest = [item for item in items if item not in wanted]
    rest = random.sample(rest, len(rest))
    dealt = rivals.filling(pairs, [*wanted, *rest], items)
    return [*dict.fromkeys([*dealt, *rest])][:PRELOADED_PAIRS]


def _second_cards(dealt: Sequence[Pair], state: rules.State, random: Random) -> tuple[int, ...]:
    """Return the card that shows the second face, for each pair that has two.

    It is chosen by lot, or the first face would always lie before the second.
    """
    shuffled = random.sample(list(enumerate(state.deal)), len(state.deal))
    by_pair = {pair: card for card, pair in shuffled if dealt[pair].second}
    return tuple(by_pair.values())
