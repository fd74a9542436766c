"""Everything that is stored about one pupil, for handing over."""

from django.forms.models import model_to_dict
from django.utils import timezone

from games.models import Seat
from live.models import Chair
from players.feide.models import Account
from players.models import User

FORMAT = 1


def everything_about(pupil: User) -> dict[str, object]:
    """Without the secrets that sign the pupil in, and without anything about other children."""
    seats = pupil.seats.select_related("game").prefetch_related("game__moves").order_by("pk")
    return {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "pupil": {
            "given_name": pupil.given_name,
            "family_name": pupil.family_name,
            "name_shown_to_classmates": str(pupil),
            "class": str(pupil.school_class),
            "animal": pupil.animal,
            "added_at": pupil.created_at,
            "last_signed_in_at": pupil.last_login,
            "last_active_at": pupil.active_at,
            "kept_until": pupil.expires_at,
        },
        "results": [
            model_to_dict(result, exclude=["id", "player"])
            for result in pupil.results.order_by("finished_at", "pk")
        ],
        "todays_games": list(pupil.assignments.values("created_at", "kind", "query")),
        "table": list(Chair.objects.filter(player=pupil).values("room__kind", "heard_at")),
        "feide": list(Account.objects.filter(user=pupil).values("issuer", "subject", "name")),
        "audit_log": list(pupil.audit_entries.values("at", "deed")),
        "games": [_game(seat) for seat in seats],
    }


def _game(seat: Seat) -> dict[str, object]:
    game = seat.game
    return {
        **model_to_dict(game, ["uuid", "kind", "status", "started_at", "moved_at", "played_ms"]),
        "seat": seat.number,
        "setup": game.stored_setup,
        "opening": game.opening,
        "moves": [
            model_to_dict(
                move, ["number", "at_ms", "action", "events", "refusal", "is_by_stand_in"]
            )
            for move in game.moves.all()
            if move.seat == seat.number
        ],
    }
