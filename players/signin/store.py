from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from players.compiled import Compiled


@Compiled
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class SessionStore(db.SessionStore):
    """Keeps sessions in the database as Django does, and reads them more cheaply."""

    def _get_session_from_db(self) -> Session | None:
        if found := _unexpired(key=self.session_key, now=timezone.now()):
            return found[0]
        self._session_key = None
        return None
