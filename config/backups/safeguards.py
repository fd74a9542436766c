"""What a restore must not turn back: the audit log, and the demand for a second factor."""

from dataclasses import dataclass
from datetime import datetime

from django.db import connection, transaction

from players.audit.models import Deed, Entry, note
from players.models import Policy, User

Row = tuple[datetime, str, str, str]


@dataclass(frozen=True)
class Safeguards:
    log: dict[Row, str | None]  # With the username of the pupil that each entry points to.
    requires_second_factor: bool

    @transaction.atomic
    def write(self) -> None:
        restored, pupils = read().log, dict(User.objects.values_list("username", "pk"))
        Entry.objects.bulk_create(
            Entry(at=at, deed=deed, actor=actor, subject=about, pupil_id=pupils.get(name or ""))
            for (at, deed, actor, about), name in self.log.items()
            if (at, deed, actor, about) not in restored
        )
        note(None, Deed.RESTORED_BACKUP)
        if self.requires_second_factor:
            Policy(pk=1, requires_second_factor=True).save()


def read() -> Safeguards:
    if Entry._meta.db_table not in connection.introspection.table_names():
        return Safeguards({}, requires_second_factor=False)
    rows = Entry.objects.values_list("at", "deed", "actor", "subject", "pupil__username")
    return Safeguards({row[:4]: row[4] for row in rows}, Policy.current().requires_second_factor)
