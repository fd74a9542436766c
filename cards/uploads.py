"""Where the cards' pictures and sounds are kept. A file is named after its content."""

import os
import tempfile
import time
from collections.abc import Container, Iterable
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from files.media import Media

# Until its form is saved, nothing refers to an upload.
GRACE = timedelta(days=7)


def path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT, name)


def store(files: Iterable[Media]) -> None:
    """Call it before saving what refers to them. A crash then leaves no card without its file."""
    for media in files:
        Path(settings.MEDIA_ROOT).mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=settings.MEDIA_ROOT, delete=False) as file:
            file.write(media.data)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path(media.name))


def delete_all_but(in_use: Container[str]) -> None:
    limit = time.time() - GRACE.total_seconds()
    for file in Path(settings.MEDIA_ROOT).glob("*"):
        if file.name not in in_use and file.stat().st_mtime < limit:
            file.unlink(missing_ok=True)
