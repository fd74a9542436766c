"""How the data is replaced with a backup's."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction

from files.data_folder import DATABASE_FILE, SECRET_KEY_FILE
from files.scratch import scratch
from players.models import Policy, User
from upkeep.backups import access_facts, archives, databases, later_access, later_log
from upkeep.backups.archives import BackupError

REPLACED = "replaced"  # The alias of the database that is being replaced.


class Restored(NamedTuple):
    replaced: Path | None  # Where the data that was here is kept.
    knows_later_access: bool


def restore(path: Path, passphrase: str = "") -> Restored:
    """Restore a backup. Nothing changes before the file is checked."""
    with scratch() as name:
        folder, present = Path(name), Path(connection.settings_dict["NAME"])
        archives.unpack(path, folder, passphrase)
        snapshot = folder / DATABASE_FILE
        _migrate(snapshot)
        # A damaged database is a common reason to restore, and can only be moved aside.
        is_damaged = connection.vendor == "sqlite" and not databases.is_whole(present)
        replaced = None if is_damaged else _keep_and_migrate_what_is_here()
        knows_later_access = _carry_over_to(snapshot, is_damaged)
        if is_damaged:
            replaced = _move_aside(present)
        databases.load_from(snapshot)
        (folder / SECRET_KEY_FILE).chmod(0o600)
        (folder / SECRET_KEY_FILE).replace(settings.DATA_DIR / SECRET_KEY_FILE)
    return Restored(replaced, knows_later_access)


def _migrate(path: Path) -> None:
    with databases.opened(path) as snapshot:
        if databases.is_from_a_newer_release(snapshot):
            raise BackupError(archives.TOO_NEW)
        if databases.is_empty(snapshot):
            raise BackupError("It holds no data.")
        call_command("migrate", database=snapshot.alias, verbosity=0)
        Session.objects.using(snapshot.alias).all().delete()  # Some have signed out since.
        User.objects.using(snapshot.alias).update(active_at=None)  # Or the lesson page counts them.


def _keep_and_migrate_what_is_here() -> Path | None:
    """Return a backup of the present data, and bring that up to date so that it can be read."""
    kept = None if databases.is_empty(connection) else archives.keep("before-restore")
    is_needed = kept or connection.vendor != "sqlite"  # On SQLite, the tables come with the file.
    if is_needed and not databases.is_from_a_newer_release(connection):
        call_command("migrate", verbosity=0)
    return kept


def _carry_over_to(snapshot: Path, is_damaged: bool) -> bool:
    """Write what must not be turned back into the snapshot, so that one step replaces it all.

    Return whether the later changes of access could be read.
    """
    knows_later_access = False
    connections[REPLACED] = replaced = connection.copy(REPLACED)
    with closing(replaced), databases.opened(snapshot, DEFAULT_DB_ALIAS):
        try:
            if not databases.is_empty(replaced):
                with transaction.atomic():
                    knows_later_access = _carry_over()
        except (DatabaseError, sqlite3.DatabaseError):
            if not (is_damaged or databases.is_from_a_newer_release(replaced)):
                raise
        finally:
            del connections[REPLACED]
        later_log.note_restore()
    return knows_later_access


def _carry_over() -> bool:
    later = Policy.objects.using(REPLACED).first() or Policy()
    is_required = later.requires_second_factor or Policy.current().requires_second_factor
    Policy.change(requires_second_factor=is_required, backup_folder=later.backup_folder)

    latest = access_facts.latest_in(REPLACED)
    is_same_server = any(access_facts.name_of(each) in latest for each in User.objects.iterator())
    has_followed = is_same_server and later_log.has_followed(REPLACED)
    schools = later_access.same_schools(latest) if is_same_server else set()
    entries = later_log.carry_over(REPLACED, schools)
    if has_followed:
        deeds = {(each.school_id, each.deed) for each in entries if each.pupil_id is None}
        later_access.LaterAccess(latest, schools, deeds).apply()
        access_facts.remember_unapplied(latest)
    return has_followed


def _move_aside(database: Path) -> Path:
    connection.close()
    settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
    aside = Path(tempfile.mkdtemp(prefix="damaged-", dir=settings.BACKUP_DIR))
    for part in database.parent.glob(f"{database.name}*"):
        part.rename(aside / part.name)
    return aside
