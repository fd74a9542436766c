"""The backup that `serve` takes every day, of which it keeps the last few."""

import logging
import shutil
from datetime import datetime
from functools import partial
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.backups import archives
from files.database_child import in_child_with_database

# A backup must never be what fills the disk. It needs room for a copy of the database, too.
ROOM_IN_BACKUPS, LEAST_FREE_BYTES = 10, 500 * 2**20

logger = logging.getLogger(__name__)


def kept() -> list[Path]:
    """Return the daily backups, the oldest first."""
    return sorted(Path(settings.BACKUP_DIR).glob("daily-*.zip"))


def last_taken_at() -> datetime | None:
    times = [path.stat().st_mtime for path in kept()]
    return datetime.fromtimestamp(max(times), timezone.get_current_timezone()) if times else None


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def take_if_due() -> None:
    """Take today's backup, and only then delete the oldest. A failure is logged."""
    path = Path(settings.BACKUP_DIR, f"daily-{timezone.localdate()}.zip")
    try:
        if settings.DAILY_BACKUPS and not path.exists():
            largest = max((each.stat().st_size for each in kept()), default=0)
            if free_bytes() < max(LEAST_FREE_BYTES, ROOM_IN_BACKUPS * largest):
                raise OSError("There is too little free disk.")
            path.parent.mkdir(mode=0o700, exist_ok=True)
            in_child_with_database(partial(archives.save, path))
        others = [each for each in reversed(kept()) if each != path]
        for old in others[max(0, settings.DAILY_BACKUPS - 1) :]:
            old.unlink()
    except Exception:  # Upkeep must go on, whatever the child process met.
        logger.exception("The daily backup failed; the next try is in an hour")
