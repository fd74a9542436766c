"""How the user that a session names is found. Every request asks."""

from typing import Any

from django.contrib.auth.backends import ModelBackend

from players.models import SchoolClass, User
from players.written_once import Columns, written_once

# Few requests have a use for these, and times and lists are slow to read.
_CLASS = Columns(
    SchoolClass,
    without=[
        "created_at",
        "leaderboards_since",
        "latest_pauses",
        "open_until",
        "opened_by",
        "archiving_changed_at",
    ],
)
_USER = Columns(
    User,
    without=["last_login", "created_at", "active_at", "pictures", "link_key"],
    school_class=_CLASS,
)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        rows = _admitted_with_class(user_id)
        if not rows:
            return None
        user = _USER.read(rows[0])
        if user.has_pass and User.objects.with_ended_pass().contains(user):
            return None
        return user


@written_once
def _admitted_with_class(user_id: int) -> Any:
    return User.objects.admitted().filter(pk=user_id).values_list(*_USER.names)
