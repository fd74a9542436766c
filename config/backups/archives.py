"""A backup is a zip with the database and the secret key. See `docs/backups.md`."""

import json
import os
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from datetime import datetime, timedelta
from importlib.metadata import version
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from config.backups import databases, safeguards
from config.environment import DATABASE_FILE, SECRET_KEY_FILE
from files.scratch import SCRATCH as SCRATCH
from files.scratch import SCRATCH_KEPT_FOR as SCRATCH_KEPT_FOR
from files.scratch import draft_beside, remove_leftovers
from files.scratch import scratch as scratch

INDEX, FORMAT = "backup.json", 1
TOO_NEW = "It is from a newer release. Upgrade, and try again."
# For those that the program takes by itself. They hold children who may since have been deleted.
KEPT_FOR = timedelta(days=90)


class BackupError(Exception):
    pass


def save(path: Path) -> None:
    """Write a backup.

    An earlier file of that name is replaced only once the new one is whole.
    """
    remove_leftovers()
    with scratch() as folder, draft_beside(path, Path(folder)) as draft:
        databases.save_to(database := Path(folder, DATABASE_FILE))
        with draft.open("wb") as file:
            _pack(database, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _pack(database: Path, file: IO[bytes]) -> None:
    about = {"format": FORMAT, "release": version("vri-og-vend"), "taken_at": str(timezone.now())}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(INDEX, json.dumps(about))
        archive.write(database, DATABASE_FILE)
        archive.writestr(SECRET_KEY_FILE, settings.SECRET_KEY)


def keep(occasion: str) -> Path:
    settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
    path = Path(settings.BACKUP_DIR, f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip")
    save(path)
    return path


def delete_expired(now: datetime | None = None) -> None:
    limit = (now or timezone.now()) - KEPT_FOR
    for path in Path(settings.BACKUP_DIR).glob("before-*.zip"):
        if path.stat().st_mtime < limit.timestamp():
            path.unlink(missing_ok=True)
    remove_leftovers()


def restore(path: Path) -> Path | None:
    """Restore a backup, and return a backup of what was there before.

    Nothing changes before the file is checked.
    """
    with scratch() as name:
        folder = Path(name)
        _unpack(path, folder)
        with databases.opened(folder / DATABASE_FILE) as snapshot:
            if databases.is_from_a_newer_release(snapshot):
                raise BackupError(TOO_NEW)
            if databases.is_empty(snapshot):
                raise BackupError("It holds no data.")
            call_command("migrate", database=snapshot.alias, interactive=False, verbosity=0)
            Session.objects.using(snapshot.alias).all().delete()  # Some have signed out since.
        replaced = _keep_what_is_here()
        with databases.opened(folder / DATABASE_FILE) as snapshot:
            # Into the snapshot, so that the one step that replaces the data brings them along.
            safeguards.read().write(snapshot.alias)
        if connection.vendor != "sqlite":
            call_command("migrate", interactive=False, verbosity=0)
        databases.load_from(folder / DATABASE_FILE)
        (folder / SECRET_KEY_FILE).chmod(0o600)
        (folder / SECRET_KEY_FILE).replace(settings.DATA_DIR / SECRET_KEY_FILE)
    return replaced


def _keep_what_is_here() -> Path | None:
    """Put the present database in safety, and return where it is.

    A damaged database is a common reason to restore, and can only be moved aside.
    """
    name = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or _is_whole(name):
        return None if databases.is_empty(connection) else keep("before-restore")
    connection.close()
    settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
    aside = Path(tempfile.mkdtemp(prefix="damaged-", dir=settings.BACKUP_DIR))
    for part in name.parent.glob(f"{name.name}*"):
        part.rename(aside / part.name)
    return aside


def _unpack(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            if json.loads(archive.read(INDEX))["format"] > FORMAT:
                raise BackupError(TOO_NEW)
            archive.extractall(folder, [DATABASE_FILE, SECRET_KEY_FILE])
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        TypeError,
        ValueError,
        EOFError,
        RuntimeError,
    ):
        raise BackupError("It is damaged, or is not a backup.") from None
    if not (_is_whole(folder / DATABASE_FILE) and (folder / SECRET_KEY_FILE).read_bytes().strip()):
        raise BackupError("It is damaged.")


def _is_whole(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as link:
            return bool(link.execute("PRAGMA integrity_check").fetchall() == [("ok",)])
    except sqlite3.OperationalError:
        raise  # It could not be read, which says nothing of its state.
    except sqlite3.DatabaseError:
        return False
