"""Folders for the work on a backup or an export, and the removal of what a killed process has left.

Each holds a lock that ends with its process, and a note of any draft that lies elsewhere.
"""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings

SCRATCH, SCRATCH_KEPT_FOR = "backups-", timedelta(days=1)
LOCK, DRAFT_NOTE = "lock", "draft"


@contextmanager
def scratch() -> Iterator[str]:
    """Yield a folder inside the data folder, which is private, and may be all that has room."""
    with (
        tempfile.TemporaryDirectory(
            prefix=SCRATCH, dir=settings.DATA_DIR, ignore_cleanup_errors=True
        ) as folder,
        _locked(Path(folder)),
    ):
        Path(folder, DRAFT_NOTE).touch()
        yield folder


@contextmanager
def draft_beside(path: Path, folder: Path) -> Iterator[Path]:
    """Yield a new file beside `path`. It is removed at the end, or with the scratch folder."""
    draft = path.absolute().with_name(f".{folder.name}.partial")
    (folder / DRAFT_NOTE).write_bytes(os.fsencode(draft))
    draft.touch(0o600)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def remove_leftovers() -> None:
    # Release 1.0.0 left its drafts in folders among the kept backups.
    for folder in [*settings.DATA_DIR.glob(f"{SCRATCH}*"), *settings.BACKUP_DIR.glob("tmp*")]:
        with suppress(OSError, sqlite3.OperationalError):  # It is in use, or has just gone.
            if (note := folder / DRAFT_NOTE).exists():
                with _locked(folder):
                    if draft := note.read_bytes():
                        Path(os.fsdecode(draft)).unlink(missing_ok=True)
                shutil.rmtree(folder)
            elif folder.stat().st_mtime < time.time() - SCRATCH_KEPT_FOR.total_seconds():
                shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with closing(sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)) as link:
        link.execute("BEGIN EXCLUSIVE")
        yield
