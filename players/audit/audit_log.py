"""Writes the audit log."""

from players.audit.models import AuditEvent, Entry
from players.models import Role, User


def record(actor: object, event: AuditEvent, subject: object = "", details: object = "") -> None:
    """Add an entry to the audit log.

    A pupil is only pointed to, so nothing is left when the pupil is deleted.
    """
    pupil = subject if isinstance(subject, User) and subject.role == Role.PUPIL else None
    about = _named(pupil.school_class if pupil else subject)
    Entry.objects.create(
        deed=event,
        actor=_named(actor) if isinstance(actor, User) else "",
        subject=": ".join(filter(None, [about, str(details)])),
        pupil=pupil,
    )


def record_move(actor: object, pupil: User, left: object) -> None:
    """Record the class that a pupil has left, beside the one that they are in now."""
    Entry.objects.create(
        deed=AuditEvent.MOVED_PUPIL,
        actor=_named(actor) if isinstance(actor, User) else "",
        subject=f"{left} → {pupil.school_class}",
        pupil=pupil,
    )


def _named(thing: object) -> str:
    if not isinstance(thing, User):
        return str(thing)
    if thing.is_invited or thing.full_name == thing.username:
        return thing.full_name
    return f"{thing.full_name} ({'Feide' if thing.is_from_feide else thing.username})"
