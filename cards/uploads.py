"""The cards' pictures and sounds. They are in the database, so every server has them all."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.utils import timezone

from cards.models import Upload
from files.media import Media

# Until its form is saved, nothing refers to an upload.
GRACE = timedelta(days=7)


def store(files: Iterable[Media]) -> None:
    """One at a time, so that no move waits for them all."""
    for media in files:
        Upload(media.name, timezone.now(), media.data).save()


def read(name: str) -> bytes:
    return bytes(Upload.objects.get(name=name).data)


def are_stored(names: Collection[str]) -> bool:
    return Upload.objects.filter(name__in=names).count() == len({*names})


def delete_all_but(in_use: set[str]) -> None:
    old = Upload.objects.filter(stored_at__lt=timezone.now() - GRACE)
    for name in {*old.values_list("name", flat=True)} - in_use:
        old.filter(name=name).delete()
