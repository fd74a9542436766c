import tempfile

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from config.backups import archives
from players.access import current_admin


def backup(request: HttpRequest) -> HttpResponse | FileResponse:
    current_admin(request)
    if request.method != "POST":
        return render(request, "backup.html")
    file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (the response closes it)
    archives.write(file)
    file.seek(0)
    return FileResponse(
        file, as_attachment=True, filename=f"vriogvend-{timezone.localdate()}.backup"
    )
