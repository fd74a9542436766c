from django.contrib.auth.backends import ModelBackend

from players.models import SchoolClass, User
from players.plain_sql import Columns, fetch


class _Admitted:
    """Finds one of `User.objects.admitted`, with their class."""

    def __init__(self, user: Columns[User], school_class: Columns[SchoolClass]) -> None:
        self._user, self._class = user, school_class
        self._sql = (
            f"SELECT {user.of('u')}, {school_class.of('c')} FROM players_user u "
            "LEFT JOIN players_schoolclass c ON c.id = u.school_class_id "
            "WHERE u.id = %s AND u.is_active AND (c.id IS NULL OR NOT c.is_archived)"
        )

    def get(self, user_id: object) -> User | None:
        if not (rows := fetch(self._sql, user_id)):
            return None
        user = self._user.read(values := iter(rows[0]))
        if user.school_class_id:
            User.school_class.field.set_cached_value(user, self._class.read(values))
        return user


_WHOLE = _Admitted(Columns(User), Columns(SchoolClass))
# A move has no use for these, and times and lists are slow to read.
_FOR_MOVES = _Admitted(
    Columns(User, without=["last_login", "created_at", "active_at", "pictures", "link_key"]),
    Columns(
        SchoolClass, without=["created_at", "leaderboards_since", "latest_pauses", "open_until"]
    ),
)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _WHOLE.get(user_id)
        if user and user.has_pass and User.objects.with_ended_pass().contains(user):
            return None
        return user


def get_pupil(user_id: object) -> User | None:
    user = _FOR_MOVES.get(user_id)
    return user if user and user.school_class_id else None
