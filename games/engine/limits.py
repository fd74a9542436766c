"""How fast games may be stored. No child comes near it, and a script cannot fill the disk."""

from datetime import timedelta

from django.utils import timezone

from games.engine import store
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
    return store.games_begun(player, since) >= GAMES_AN_HOUR
