"""How fast games may be stored. No child comes near it, and a script cannot fill the disk."""

from datetime import timedelta

from django.utils import timezone

from games.models import Seat
from players.models import Role, User

GAMES_AN_HOUR = 240
NEW_GUESTS_AN_HOUR = 600


def is_reached_for(player: User | None) -> bool:
    """None is a guest who has not played before."""
    since = timezone.now() - timedelta(hours=1)
    if player is None:
        guests = User.objects.filter(role=Role.GUEST, created_at__gt=since)
        return guests.count() >= NEW_GUESTS_AN_HOUR
    return Seat.objects.filter(player=player, game__started_at__gt=since).count() >= GAMES_AN_HOUR
