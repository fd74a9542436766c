"""What a restore must not turn back: the audit log, and the demand for a second factor."""

from dataclasses import dataclass
from datetime import datetime

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from players.audit.models import AuditEvent, Entry
from players.models import Policy, User

Row = tuple[datetime, str, str, str]


@dataclass(frozen=True)
class Safeguards:
    log: dict[Row, str | None]  # With the username of the pupil that each entry points to.
    requires_second_factor: bool

    def write(self, using: str = DEFAULT_DB_ALIAS) -> None:
        restored = read(using).log
        pupils = dict(User.objects.using(using).values_list("username", "pk"))
        later = [
            Entry(at=at, deed=deed, actor=actor, subject=about, pupil_id=pupils.get(name or ""))
            for (at, deed, actor, about), name in self.log.items()
            if (at, deed, actor, about) not in restored
        ]
        with transaction.atomic(using):
            Entry.objects.using(using).bulk_create([*later, Entry(deed=AuditEvent.RESTORED_BACKUP)])
            if self.requires_second_factor:
                Policy(pk=1, requires_second_factor=True).save(using=using)


def read(using: str = DEFAULT_DB_ALIAS) -> Safeguards:
    """Read them by column, since the database may be from an earlier release."""
    if Entry._meta.db_table not in connections[using].introspection.table_names():
        return Safeguards({}, requires_second_factor=False)
    rows = Entry.objects.using(using).values_list(
        "at", "deed", "actor", "subject", "pupil__username"
    )
    is_required = Policy.objects.using(using).filter(requires_second_factor=True).exists()
    return Safeguards({row[:4]: row[4] for row in rows}, is_required)
