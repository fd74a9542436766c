"""The cards' pictures and sounds. They are in the database, so every server has them all."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import BinaryField
from django.db.models.functions import Length, Substr
from django.utils import timezone

from cards.models import Upload
from files.media import Media

# Until its form is saved, nothing refers to an upload.
GRACE = timedelta(days=7)
PIECE_BYTES = 2**20


def store(files: Iterable[Media]) -> None:
    """Store the files one at a time, so that no move waits for them all."""
    for media in files:
        Upload(media.name, timezone.now(), media.data).save()


def read(name: str) -> bytes:
    return bytes(Upload.objects.get(name=name).data)


def size_of(name: str) -> int | None:
    return Upload.objects.filter(name=name).values_list(Length("data"), flat=True).first()


def in_pieces(name: str, size: int) -> Iterator[bytes]:
    """Read a piece only when it is asked for, so that a stalled download holds little memory."""
    for start in range(0, size, PIECE_BYTES):
        piece = Substr("data", start + 1, PIECE_BYTES, output_field=BinaryField())
        yield bytes(Upload.objects.values_list(piece, flat=True).get(name=name))


def are_stored(names: Collection[str]) -> bool:
    return not missing(names)


def missing(names: Collection[str]) -> set[str]:
    return {*names} - {*Upload.objects.filter(name__in=names).values_list("name", flat=True)}


def delete_all_but(in_use: set[str], now: datetime | None = None) -> None:
    old = Upload.objects.filter(stored_at__lt=(now or timezone.now()) - GRACE)
    for name in {*old.values_list("name", flat=True)} - in_use:
        old.filter(name=name).delete()
