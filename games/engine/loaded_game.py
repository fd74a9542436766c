"""A stored game together with its seats and its decoded state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Generic, Literal, Self
from uuid import UUID

import msgspec
from django.utils import timezone
from django.utils.functional import cached_property

from games.engine import store
from games.engine.game_rules import Action, Adaptation, Due, Event, GameRules, Outcome, State
from games.models import Game, Seat, Setup, Status
from players.needs import Needs, for_sharing
from records.models import Result

# A deal that nobody has touched for so long is dealt anew, from the cards as they are by then.
STALE_AFTER = timedelta(minutes=10)

AfterTask = Literal["", "front", "next_child"]


@dataclass(frozen=True)
class Deal(Generic[State]):
    """What a game begins from. The first seat is the host's."""

    setup: Setup
    seats: list[Seat]
    state: State
    # What the page shows before the first move, if a different deal would make that move mean
    # something else. It goes into the game's id, so such a page is reloaded and not misjudged.
    shown: str = ""


@dataclass
class LoadedGame(Generic[State, Action, Event]):
    """A game as it stands at one moment, with whatever has just happened in it."""

    rules: GameRules[State, Action, Event]
    game: Game
    seats: list[Seat]
    state: State
    now: datetime = field(default_factory=timezone.now)
    now_ms: int = 0  # As the rules count time.
    action: Action | None = None
    events: tuple[Event, ...] = ()
    refusal: str = ""
    viewer_id: int | None = None  # In a live game, the player at this device. None for a watcher.
    outcomes: list[Outcome] | None = None  # By seat, once the log has been read.
    results: Sequence[Result] = ()  # Those that have just been stored or revised.
    task_steps: tuple[bool, ...] = ()  # Of the task that it is played for, each taken or not.
    after_task: AfterTask = ""  # Where the ending leads, if the task needs no more rounds.

    @classmethod
    def lay_out(
        cls, rules: GameRules[State, Action, Event], deal: Deal[State], uuid: UUID, query: str
    ) -> Self:
        """Make a new game from a deal, without storing it."""
        opening = msgspec.to_builtins(deal.state)
        game = Game(
            uuid=uuid,
            kind=rules.slug,
            format=rules.format,
            host=deal.seats[0].player,
            query=query,
            stored_setup=msgspec.to_builtins(deal.setup),
            opening=opening,
            state=opening,
        )
        return cls(rules, game, deal.seats, deal.state)

    @classmethod
    def load(cls, rules: GameRules[State, Action, Event], game: Game, now: datetime) -> Self:
        if game.format != rules.format:
            raise ValueError(f"{game} is stored in format {game.format}, not {rules.format}")
        game.follow_clock(now)
        known_host = game.host if Game.host.is_cached(game) else None
        seats = store.seats(game.pk, known_host)
        loaded = cls(rules, game, seats, msgspec.convert(game.state, rules.state_type))
        if adaptation := loaded.adaptation:
            loaded.state = rules.adapt(loaded.state, adaptation)  # The next move stores it.
        loaded.set_time(now)
        return loaded

    def set_time(self, now: datetime) -> None:
        self.now = now
        since_start = self.game.ms_at(now)
        played = self.game.clock.here(since_start).played_ms
        self.now_ms = played if self.rules.waits_while_away else since_start

    def show_again(self, events: Iterable[object], at_ms: int) -> None:
        """Show stored events as if they had just happened, before any card has turned back."""
        self.events = tuple(msgspec.convert(event, self.rules.event_type) for event in events)
        if not self.rules.waits_while_away:  # There, an hourglass must show the time as it is.
            self.now_ms = at_ms

    @property
    def is_stored(self) -> bool:
        return self.game.pk is not None

    @property
    def is_playing(self) -> bool:
        return self.game.status == Status.PLAYING

    @property
    def is_stale(self) -> bool:
        return self.game.version == 0 and self.now - self.game.moved_at > STALE_AFTER

    def seen_by(self, player_id: int | None) -> Self:
        return replace(self, viewer_id=player_id)

    @cached_property
    def here(self) -> tuple[int, ...]:
        """Return the seats of the people at this device."""
        people = [seat for seat in self.seats if not (seat.computer or seat.has_left)]
        if not self.game.is_live:
            return tuple(seat.number for seat in people)
        if self.viewer_id is None:
            return ()
        return tuple(seat.number for seat in people if seat.player_id == self.viewer_id)

    @cached_property
    def needs_here(self) -> Needs:
        """Return the needs of all the people at this device."""
        return _needs_of(self.seats[number] for number in self.here)

    @property
    def adaptation(self) -> Adaptation | None:
        """Return what the players' needs ask of the rules just now, if they have any."""
        needs = _needs_of(seat for seat in self.seats if not seat.has_left)
        if not (needs and self.is_playing):
            return None
        return Adaptation(needs.is_unhurried, needs.no_clock, needs.few_cards)

    @property
    def suits_its_players(self) -> bool:
        adaptation = self.adaptation
        return adaptation is None or self.rules.suits(self.state, adaptation)

    @property
    def is_private(self) -> bool:
        """Return whether one person has this device alone, so that it may lead to their pages."""
        return len(self.here) == 1

    @property
    def computers(self) -> list[str]:
        """Return for each seat the strength of the computer that plays it just now, or ""."""
        return [seat.computer_now for seat in self.seats]

    @property
    def has_ending(self) -> bool:
        return self.rules.has_ending(self.state)

    @property
    def due(self) -> Due | None:
        return self.rules.due(self.state, self.computers) if self.is_playing else None

    @property
    def wait_ms(self) -> int | None:
        """Return how long it is until a move that needs no tap, if one is coming."""
        return max(0, due.at_ms - self.now_ms) if (due := self.due) else None

    def follows_on(self, version: int | None) -> bool:
        """Return whether a page that shows this version lacks nothing but the events."""
        version_before = self.game.version - 1 if self.events else self.game.version
        return not self.refusal and version == version_before


def _needs_of(seats: Iterable[Seat]) -> Needs:
    players = [seat.player for seat in seats]
    return for_sharing([player.needs for player in players if player])


AnyGame = LoadedGame[Any, Any, Any]
