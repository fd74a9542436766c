"""The page from which an admin downloads a backup."""

from functools import partial
from pathlib import Path

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from config.backups import archives, daily
from config.server import timings
from files.database_child import in_child_with_database
from players.access import current_admin
from players.audit import audit_log
from players.audit.models import AuditEvent


def backup(request: HttpRequest) -> HttpResponse | FileResponse:
    current_admin(request)
    if request.method != "POST":
        return render(request, "backup.html", _figures())
    audit_log.record(request.user, AuditEvent.BACKED_UP)
    # Once it is open, the file outlives its folder. Windows keeps it until upkeep finds it.
    with archives.scratch() as folder:
        in_child_with_database(partial(archives.save, path := Path(folder, "backup")))
        file = path.open("rb")
    return FileResponse(
        file, as_attachment=True, filename=f"vriogvend-{timezone.localdate()}.backup"
    )


def _figures() -> dict[str, object]:
    return {
        "days_kept": settings.DAILY_BACKUPS,
        "last_backup": daily.last_taken_at(),
        "folder": settings.BACKUP_DIR,
        "free_bytes": daily.free_bytes(),
        "moves": timings.summary(),
    }
