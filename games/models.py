"""A stored game, its seats and its log."""

import uuid
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from cards.faces import Face
from cards.pairs import Pair
from common import batches
from games.engine.clock import Clock
from players.models import Role, SchoolClass, User

ABANDONED_LIFETIME = timedelta(days=30)
LONGEST_THOUGHT = timedelta(seconds=30)  # The most that one move counts as play.
# The clocks of two servers may differ by this much.
CLOCK_SKEW = timedelta(seconds=2)
# Ends the query of a game that is played while one that no longer suits its players is kept.
MEANWHILE = "&meanwhile=yes"
# In the settings of a game that is dealt from another kind of cards than its usual one.
KIND_OF_CARDS = "kind_of_cards"
STAND_IN = "clever"  # The strength of the computer that plays for a child who is away.


@dataclass(frozen=True)
class Setup:
    """All that a game copies from its card set and its player's choices at the deal."""

    card_set: str
    card_set_names: dict[str, str]
    settings: dict[str, str | int | bool]
    record_group: str = ""
    grid: str = ""
    pairs: tuple[Pair, ...] = ()
    second_cards: tuple[int, ...] = ()  # Those that show the second face of their pair.
    faces: dict[str, Face] = field(default_factory=dict)  # For a game whose cards have keys.
    uploads: tuple[str, ...] = ()  # What the page fetches before any card is turned.

    def face(self, card: int, pair: int) -> Face:
        first, second = self.pairs[pair].faces
        return second if card in self.second_cards else first


class Status(models.TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


TO_PACK = Q(status=Status.FINISHED, state__isnull=False)


class GameQuerySet(models.QuerySet["Game"]):
    def visible_to(self, player: User | None) -> Self:
        return self.filter(host=player) if player else self.none()

    def last_query(self, kind: str) -> QueryDict:
        """Return the settings that this game was last played with."""
        last = self.filter(kind=kind).order_by("moved_at").last()
        return QueryDict(last.chosen_query if last else "")

    def given_up_long_ago(self, now: datetime | None = None) -> Self:
        limit = (now or timezone.now()) - ABANDONED_LIFETIME
        return self.filter(status=Status.ABANDONED, moved_at__lt=limit)

    def untouched(self) -> Self:
        """Return those in which no person has made a move."""
        return self.exclude(Exists(Move.objects.filter(game=OuterRef("pk")).exclude(tap="")))

    def deserted(self) -> Self:
        """Keep the games whose players have all been deleted."""
        seated = Seat.objects.filter(game=OuterRef("pk"), player__isnull=False)
        return self.filter(~Exists(seated), host=None)

    def delete_in_batches(self) -> None:
        """Delete these games without holding up play. Each has a long log."""
        batches.delete(self, size=20)


class Game(models.Model):
    uuid = models.UUIDField(default=uuid.uuid4, unique=True)
    kind = models.CharField(max_length=16)
    # The player at whose device the game is played.
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="hosted_games", null=True
    )
    # A live game has a class and no host: each child plays at a device of their own.
    # It outlives the class, since one of its players may have moved to another.
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, related_name="+", null=True)
    # The query string of the address that leads back to this game.
    query = models.TextField()
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    started_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)

    format = models.PositiveSmallIntegerField()
    # These three are empty once the game has become a `PackedGame`.
    stored_setup = models.JSONField(null=True)
    opening = models.JSONField(null=True)
    state = models.JSONField(null=True)
    # The number of moves in the log.
    version = models.PositiveIntegerField(default=0)
    played_ms = models.PositiveBigIntegerField(default=0)
    heard_ms = models.BigIntegerField(null=True)
    # A person's latest tap, and how long people have played on that day.
    tapped_at = models.DateTimeField(null=True)
    tapped_ms = models.PositiveIntegerField(default=0)
    # When the server is to make a live game's next move that needs no tap.
    due_at = models.DateTimeField(null=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(name="due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="to_pack", fields=["id"], condition=TO_PACK),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_unfinished_game_for_each_address",
                fields=["host", "kind", "query"],
                condition=Q(status=Status.PLAYING),
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.uuid}"

    def get_absolute_url(self) -> str:
        if self.is_live or self.query.endswith(MEANWHILE):  # Its settings may lead to another.
            return self.way_back
        return self._address

    @property
    def chosen_query(self) -> str:
        """Return the settings as they were chosen, and as a task has them."""
        return self.query.removesuffix(MEANWHILE)

    @property
    def way_back(self) -> str:
        """Return an address that shows this very game. The plain one deals anew after an ending."""
        return reverse("table") if self.is_live else f"{self._address}&game={self.uuid}"

    @property
    def _address(self) -> str:
        return f"{reverse(f'{self.kind}:board')}?{self.chosen_query}"

    @property
    def is_live(self) -> bool:
        return self.school_class_id is not None

    @property
    def is_paused(self) -> bool:
        """Return whether this is a live game whose clock the teacher has stopped."""
        return self.is_live and self.heard_ms is None

    @cached_property
    def setup(self) -> Setup:
        return msgspec.convert(self.stored_setup, Setup)

    @property
    def clock(self) -> Clock:
        return Clock(self.played_ms, self.heard_ms, self.is_live)

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.played_ms, self.heard_ms = clock.played_ms, clock.heard_ms

    def ms_at(self, moment: datetime) -> int:
        return (moment - self.started_at) // timedelta(milliseconds=1)

    def note_tap(self, now: datetime) -> None:
        """Add the time since the last tap to the day's play. A board that lies open adds little."""
        if self.tapped_at and _is_same_day(self.tapped_at, now):
            since = min(max(now - self.tapped_at, timedelta()), LONGEST_THOUGHT)
            self.tapped_ms += since // timedelta(milliseconds=1)
        else:
            self.tapped_ms = 0
        self.tapped_at = now

    def follow_clock(self, now: datetime) -> None:
        """If the clock has been set back, move the game with it, so that its time goes on."""
        heard_at = self.started_at + timedelta(milliseconds=self.heard_ms or 0)
        ahead = max(heard_at, self.moved_at) - now
        if ahead > CLOCK_SKEW:
            self.started_at -= ahead
            self.moved_at -= ahead


def _is_same_day(one: datetime, other: datetime) -> bool:
    zone = timezone.get_default_timezone()
    return one.astimezone(zone).date() == other.astimezone(zone).date()


class Seat(models.Model):
    """One player's part in a game, held by an account, the computer, or an unnamed guest."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="seats", null=True
    )
    computer = models.CharField(max_length=16, blank=True)  # Its strength.
    # At a live table, the computer plays for a child who is away, or who has left for good.
    has_stand_in = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    away_ms = models.PositiveIntegerField(default=0)  # The game's `tapped_ms` with a stand-in.
    # The id of the task that the player began the game for. Tasks lie above the games.
    begun_for = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="each_seat_once", fields=["game", "number"])]

    def __str__(self) -> str:
        return f"seat {self.number}"

    @property
    def computer_now(self) -> str:
        """Return the strength of the computer that plays this seat just now, or ""."""
        if self.computer:
            return self.computer
        return STAND_IN if self.has_stand_in else ""

    @property
    def played_by(self) -> str:
        if self.computer:
            return self.computer
        return self.player.role if self.player and self.player.role != Role.DELETED else "guest"


class Move(models.Model):
    """One entry in a game's log.

    Applied in order to the opening, the entries give the state.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    at_ms = models.BigIntegerField()
    action = models.JSONField()
    events = models.JSONField()
    # Set when the move was refused and changed nothing, but is worth a teacher's knowing.
    refusal = models.CharField(max_length=32, blank=True)
    # The page's own name for the tap, by which a resent request is known. Blank for a computer.
    tap = models.CharField(max_length=32, blank=True)
    is_by_stand_in = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="each_move_once", fields=["game", "number"]),
            models.UniqueConstraint(
                name="each_tap_once", fields=["game", "tap"], condition=~Q(tap="")
            ),
        ]

    def __str__(self) -> str:
        return f"move {self.number}"


class PackingBase(models.Model):
    """The cards that a month's games with one set have in common. See `engine/packing.py`."""

    kind = models.CharField(max_length=16)
    card_set = models.SlugField(db_index=False)
    month = models.DateField()
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_base_a_month", fields=["kind", "card_set", "month"])
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.card_set} {self.month:%Y-%m}"


class PackedGame(models.Model):
    """A finished game's setup, opening, state and log, compressed against what its base holds."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    base = models.ForeignKey(PackingBase, models.PROTECT, related_name="games")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"game {self.game_id}"
