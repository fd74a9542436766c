from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.backups import archives, databases


class Command(BaseCommand):
    help = "Writes everything that the installation holds to one file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if databases.is_empty(connection):
            raise CommandError(f"There is no data in {settings.DATA_DIR}. Is VRI_DATA_DIR right?")
        if file.resolve().parent == settings.DATA_DIR:
            raise CommandError("Put the backup somewhere else than among the data folder's files.")
        try:
            archives.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved {file}")
