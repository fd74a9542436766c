from django.contrib.auth.backends import ModelBackend

from players.models import SchoolClass, User
from players.plain_sql import Columns, fetch

_USER, _CLASS = Columns(User), Columns(SchoolClass)
# It finds the same users as `User.objects.admitted`.
_ADMITTED = (
    f"SELECT {_USER.of('u')}, {_CLASS.of('c')} FROM players_user u "
    "LEFT JOIN players_schoolclass c ON c.id = u.school_class_id "
    "WHERE u.id = %s AND u.is_active AND (c.id IS NULL OR NOT c.is_archived)"
)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        if not (rows := fetch(_ADMITTED, user_id)):
            return None
        user = _USER.read(values := iter(rows[0]))
        if user.school_class_id:
            user.school_class = _CLASS.read(values)
        if user.has_pass and User.objects.with_ended_pass().contains(user):
            return None
        return user
