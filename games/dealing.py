"""Finds the game that an address leads to.

A game is stored at its first move, so that opening an address writes nothing. Until then its id and
its deal are worked out from the secret key, so a reload or a second tab shows the same table.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Protocol
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.kind import Kind
from games.models import Game, Status
from games.table import AnyTable, Deal, Table
from players.compiled import Compiled
from players.models import User


class Choice(Protocol):
    """The settings in a board's address."""

    @property
    def query(self) -> str:
        """The one spelling of these settings, by which an unfinished game is found again."""

    def deal(self, player: User | None, random: Random) -> Deal[Any]: ...

    def deal_apart(self, people: Sequence[User], seats: int, random: Random) -> Deal[Any]:
        """For classmates at a device each. The computer takes the rest of the seats."""


def current_table(
    kind: Kind[Any, Any, Any], choice: Choice, player: User | None, username: str
) -> AnyTable:
    """The unfinished game with these settings, or the next one. A new guest has only a username."""
    found = _latest(host_id=player.pk, kind=kind.slug, query=choice.query) if player else []
    last = next(iter(found), None)
    now = timezone.now()
    if last and last.status == Status.PLAYING:
        return Table.load(kind, last, now)
    # The month keeps an id from coming back after old games have been deleted.
    place_in_line = f"{username} {kind.slug} {choice.query} {last and last.uuid} {now:%Y-%m}"
    uuid = UUID(bytes=_secret("id", place_in_line)[:16], version=4)
    deal = choice.deal(player, Random(_secret("deal", place_in_line)))
    return Table.lay_out(kind, deal, uuid, choice.query)


@Compiled
def _latest(host_id: int, kind: str, query: str) -> QuerySet[Game]:
    return Game.objects.filter(host=host_id, kind=kind, query=query).order_by("-pk")[:1]


def _secret(purpose: str, text: str) -> bytes:
    return salted_hmac(f"games.dealing.{purpose}", text, algorithm="sha256").digest()
