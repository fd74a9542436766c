"""Pupils and classes that nobody uses any more."""

from datetime import timedelta

from django.conf import settings
from django.db.models.functions import Coalesce
from django.utils import timezone

from players import roster
from players.audit.models import Deed, note
from players.models import Role, SchoolClass, User

WARNING = timedelta(days=60)


def delete_expired() -> None:
    limit = timezone.now() - timedelta(days=settings.RETENTION_DAYS)
    pupils = User.objects.filter(role=Role.PUPIL).alias(seen=Coalesce("last_login", "created_at"))
    expired = list(pupils.filter(seen__lt=limit))
    for pupil in expired:
        roster.remove(pupil)
    if expired:
        note(None, Deed.EXPIRED, details=len(expired))
    left_empty = [pupil.school_class_id or 0 for pupil in expired]
    for school_class in SchoolClass.objects.filter(pk__in=left_empty, pupils=None):
        note(None, Deed.DELETED_CLASS, school_class)
        school_class.delete()


def soon_deleted(school_class: SchoolClass) -> list[User]:
    return [
        pupil
        for pupil in school_class.pupils_by_name()
        if pupil.expires_at < timezone.now() + WARNING
    ]
