"""How fast games may be stored. No child comes near it, and a script cannot fill the disk."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Seat
from players.compiled import Compiled
from players.models import Role, User

GAMES_AN_HOUR = 240
NEW_GUESTS_AN_HOUR = 600


def is_reached_for(player: User | None) -> bool:
    """Return whether the player has begun too many games this hour.

    None is a guest who has not played before.
    """
    since = timezone.now() - timedelta(hours=1)
    if player is None:
        guests = User.objects.filter(role=Role.GUEST, created_at__gt=since)
        return guests.count() >= NEW_GUESTS_AN_HOUR
    return len(_seats_taken(player_id=player.pk, since=since)) >= GAMES_AN_HOUR


@Compiled
def _seats_taken(player_id: int, since: datetime) -> QuerySet[Seat, tuple[int]]:
    seats = Seat.objects.filter(player=player_id, game__started_at__gt=since)
    return seats.values_list("pk").order_by()
