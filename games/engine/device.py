"""What one device asks of one game: a move, a pulse, or an end to it.

Each is one transaction. It stores the game if this is its first request, calls the service, and
is undone unless everyone who has a seat is signed in on the device.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db import transaction

from games.engine import service, store
from games.engine.errors import ClassmateGoneError
from games.engine.game_rules import AnyRules
from games.engine.loaded_game import AnyGame
from games.models import Game, Status
from players import guests
from players.models import User
from players.signin import sessions


class NobodyHereError(Exception):
    """The device has neither a sign-in nor a guest."""


class AbsentClassmatesError(Exception):
    """Classmates have seats in the game, and have not signed in on the device."""

    def __init__(self, game: Game, classmates: list[User]) -> None:
        super().__init__()
        self.game, self.classmates = game, classmates


@dataclass(frozen=True)
class Device:
    rules: AnyRules
    player: User | None  # None for a guest who has not played before.
    guest_username: str = ""  # Set unless somebody is signed in.
    joined: Mapping[str, str] = field(default_factory=dict)  # As `sessions.joined` gives it.
    unstored: AnyGame | None = None  # The game that this request is to store.
    # Set by a caller who gives up its own transaction if this fails, and so needs no savepoint.
    shares_fate: bool = False

    def play(self, game_uuid: UUID, action: object, tap: str) -> AnyGame:
        with self.acting() as player:
            loaded = service.play(self.rules, game_uuid, player, action, tap)
            self.require_classmates(loaded)
            if self.unstored and loaded.game.version == 0:
                transaction.set_rollback(True)  # A refused first move stores no game.
        return loaded

    def pulse(self, game_uuid: UUID, signal: str, seen: int) -> AnyGame:
        with self.acting() as player:
            loaded = service.pulse(self.rules, game_uuid, player, signal, seen=seen)
            self.require_classmates(loaded)
        return loaded

    def close(self, game_uuid: UUID) -> User:
        """End the game for the sake of a new one, and return the player, who may just have come."""
        game = store.brief(game_uuid)
        if (
            self.player
            and game
            and (game.host_id, game.status) == (self.player.pk, Status.FINISHED)
        ):
            return self.player
        with self.acting() as player:
            service.close(self.rules, game_uuid, player)
        return player

    def begin(self, dealt: AnyGame) -> AnyGame:
        """Store the next game now, so that its first move need not deal it again."""
        if dealt.game.pk is None:
            with replace(self, unstored=dealt).acting():
                pass
        return dealt

    @contextmanager
    def acting(self) -> Iterator[User]:
        """Open the transaction, store the game if it is new, and yield the player."""
        with transaction.atomic(savepoint=bool(self.unstored) or not self.shares_fate):
            player = self.player
            if self.unstored and self.guest_username:
                player = guests.enrol_as(self.guest_username)
            if player is None:
                raise NobodyHereError
            if new := self.unstored:
                new.game.host = new.seats[0].player = player
                service.close_ending_before(new)
                service.start(new)
            yield player

    def require_classmates(self, loaded: AnyGame) -> None:
        """Raise an error unless everyone with a seat has signed in on this device.

        Nobody else may get a move or a result in their name.
        """
        host, *others = (seat.player for seat in loaded.seats)
        if loaded.game.is_live or host is None:
            return
        absent = [each for each in others if each and not sessions.is_among(self.joined, each)]
        if any(each.school_class_id != host.school_class_id for each in absent):
            raise ClassmateGoneError
        if absent:
            raise AbsentClassmatesError(loaded.game, absent)
