from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.backups import archives, locks


class Command(BaseCommand):
    help = "Replaces everything with a backup, and keeps what it replaces. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with locks.restoring():
                replaced = archives.restore(file)
        except archives.BackupError as error:
            raise CommandError(f"{file}: {error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {file}")
        if replaced:
            self.stdout.write("Accounts, passwords and cards are as they were in the backup.")
            self.stdout.write(f"What was here before is kept in {replaced}")
