from functools import lru_cache
from typing import Any

import msgspec
from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.utils import timezone

from players.plain_sql import change, fetch


class SessionStore(db.SessionStore):
    """Keeps sessions in the database as Django does, and reads and updates them more cheaply."""

    def load(self) -> dict[str, Any]:
        sql = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        for (data,) in fetch(sql, self.session_key, timezone.now()):
            return msgspec.json.decode(_checked(data, settings.SECRET_KEY))  # type: ignore[no-any-return]
        self._session_key = None
        return {}

    def save(self, must_create: bool = False) -> None:
        if self.session_key is None or must_create:
            return super().save(must_create)
        sql = "UPDATE django_session SET session_data = %s, expire_date = %s WHERE session_key = %s"
        if not change(
            sql, self.encode(dict(self.items())), self.get_expiry_date(), self.session_key
        ):
            raise UpdateError
        return None


@lru_cache(maxsize=2048)
def _checked(signed: str, key: str) -> bytes:
    """Return a session's content as JSON. The same text and key need not be checked again."""
    return msgspec.json.encode(SessionStore().decode(signed))
